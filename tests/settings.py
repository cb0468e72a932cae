"""The studio's settings, cut off from the developer's own data, keys and services."""

import atexit
import os
import shutil
import tempfile

for name in list(os.environ):
    if name.startswith(("ANTHROPIC_", "OPENAI_", "STET_")) and not name.startswith("STET_TEST_"):
        del os.environ[name]
os.environ.pop("REDIS_URL", None)
os.environ["DATABASE_URL"] = os.environ.get("STET_TEST_DATABASE_URL", "")
os.environ["STET_HOME"] = tempfile.mkdtemp(prefix="stet-tests-")
os.environ["STET_BACKOFF_SECONDS"] = "0"
atexit.register(shutil.rmtree, os.environ["STET_HOME"], ignore_errors=True)

from studio.settings import *  # noqa: E402, F403
from studio.settings import DATABASES, STET_HOME  # noqa: E402

# Commands that tests start as processes have a database of their own.
if os.environ.pop("DATABASE_URL"):
    # The pool keeps the first name that it sees, so it must never see that of the real database.
    DATABASES["default"]["NAME"] = f"test_{DATABASES['default']['NAME']}"
    DATABASES["default"]["TEST"] = {"NAME": DATABASES["default"]["NAME"]}
else:
    # A file, because threads cannot wait their turn on an in-memory database.
    DATABASES["default"]["TEST"] = {"NAME": str(STET_HOME / "test.sqlite3")}
