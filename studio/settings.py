import ssl
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

from django.http.request import split_domain_port

import translation
from studio import addresses, home

PACKAGE = Path(__file__).resolve().parent
# The wheel has templates/ and static/ inside this package; a checkout has them beside it.
ASSETS = PACKAGE if (PACKAGE / "templates").is_dir() else PACKAGE.parent

STET_HOME = home.data_folder()
STET_CONCURRENCY = int(home.number("STET_CONCURRENCY", 8, least=1))
STET_BACKOFF_SECONDS = home.number("STET_BACKOFF_SECONDS", 2, least=0)
home.number("STET_TIMEOUT_SECONDS", 1, least=1)  # Only checked here: the engines read it.
STET_PRICES = home.prices()

SECRET_KEY = home.secret_key(STET_HOME)
DEBUG = False
STET_ALLOWED_HOSTS = home.listed("STET_ALLOWED_HOSTS")
ALLOWED_HOSTS = ["localhost", "127.0.0.1", "[::1]", *STET_ALLOWED_HOSTS]

STET_PUBLIC_URL = addresses.public()
if STET_PUBLIC_URL:
    ALLOWED_HOSTS.append(split_domain_port(urlsplit(STET_PUBLIC_URL).netloc)[0])
    CSRF_TRUSTED_ORIGINS = [STET_PUBLIC_URL]
if STET_PUBLIC_URL.startswith("https:"):
    SECURE_PROXY_SSL_HEADER = ("HTTP_X_FORWARDED_PROTO", "https")
    SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = LANGUAGE_COOKIE_SECURE = True
    SECURE_HSTS_SECONDS = 60 * 60 * 24 * 30

INSTALLED_APPS = [
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.sessions",
    "django.contrib.staticfiles",
    "translation",
    "review",
    "agents",
    "studio",
]
MIDDLEWARE = [
    "django.middleware.security.SecurityMiddleware",
    "whitenoise.middleware.WhiteNoiseMiddleware",
    "studio.middleware.confidential",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.locale.LocaleMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "studio.middleware.Outcomes",
    "django.contrib.auth.middleware.LoginRequiredMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "studio.receipts.Receipts",
]
ROOT_URLCONF = "studio.urls"
ASGI_APPLICATION = "studio.asgi.application"

DATABASES: dict[str, dict[str, Any]] = {
    "default": {
        "ENGINE": "django.db.backends.sqlite3",
        "NAME": STET_HOME / "stet.sqlite3",
        # A new connection reads the whole schema, which costs more than most pages' queries.
        # Under ASGI, keeping one needs the lasting threads of `studio.handler`.
        "CONN_MAX_AGE": 60,
        "OPTIONS": {
            # A deferred transaction that later writes fails at once instead of waiting its turn.
            "transaction_mode": "IMMEDIATE",
            "init_command": "PRAGMA journal_mode=WAL; PRAGMA secure_delete=ON",
            "timeout": 30,
        },
    }
}
if _postgresql := addresses.postgresql():
    # A step uses two connections, one of them for its heartbeat. The rest serve pages.
    _postgresql["OPTIONS"]["pool"] = {
        "min_size": 1,
        "max_size": 2 * STET_CONCURRENCY + 8,
        "max_idle": 30,
        "timeout": 10,
        # The pool waits ever longer between tries. Once it gives up, the next query tries afresh.
        "reconnect_timeout": 3,
    }
    DATABASES["default"] = _postgresql
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"

AUTH_USER_MODEL = "translation.Person"
LOGIN_URL = "signed_out"
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": f"django.contrib.auth.password_validation.{name}Validator", "OPTIONS": options}
    for name, options in (
        ("MinimumLength", {"min_length": 10}),
        ("UserAttributeSimilarity", {"user_attributes": ["name"]}),
        ("CommonPassword", {}),
        ("NumericPassword", {}),
    )
]
# Cookies ignore ports, so other programs on localhost would share the default names.
SESSION_COOKIE_NAME = "stet_session"
CSRF_COOKIE_NAME = "stet_csrf"
LANGUAGE_COOKIE_NAME = "stet_language"
SESSION_COOKIE_AGE = 60 * 60 * 24 * 30
MESSAGE_STORAGE = "django.contrib.messages.storage.session.SessionStorage"
# "Approve all" sends two fields for each lock.
DATA_UPLOAD_MAX_NUMBER_FIELDS = 10_000

TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "DIRS": [ASSETS / "templates"],
        "OPTIONS": {
            "context_processors": [
                "django.template.context_processors.request",
                "django.template.context_processors.i18n",
                "django.contrib.messages.context_processors.messages",
            ]
        },
    }
]
STATIC_URL = "/static/"
STATICFILES_DIRS = [
    ASSETS / "static",
    ("fonts", Path(translation.__file__).parent / "formats" / "typeset" / "fonts"),
]
WHITENOISE_USE_FINDERS = True
TIME_ZONE = "UTC"

LANGUAGE_CODE = "en"
LANGUAGES = [("en", "English"), ("ko", "한국어"), ("vi", "Tiếng Việt")]
LANGUAGE_COOKIE_AGE = 60 * 60 * 24 * 365
LANGUAGE_COOKIE_SAMESITE = "Lax"
LOCALE_PATHS = [PACKAGE / "locale"]
FORMAT_MODULE_PATH = "studio.locale"

REDIS_URL = addresses.redis()
CHANNEL_LAYERS: dict[str, dict[str, Any]] = {"default": {"BACKEND": "studio.layer.ThreadSafeLayer"}}
if REDIS_URL:
    CHANNEL_LAYERS["default"] = {
        "BACKEND": "channels_redis.pubsub.RedisPubSubChannelLayer",
        "CONFIG": {"hosts": [{"address": REDIS_URL, "socket_connect_timeout": 2}]},
    }

CELERY_BROKER_URL = REDIS_URL or "memory://localhost/"
if REDIS_URL.startswith("rediss:"):
    # Left to itself, Celery would accept any certificate.
    CELERY_BROKER_USE_SSL = {"ssl_cert_reqs": ssl.CERT_REQUIRED}
# Rows are the queue, so Redis need not track acknowledgements. If it went away during one, kombu
# would fail in putting the message back, and take the worker with it.
CELERY_BROKER_TRANSPORT_OPTIONS = {"ack_emulation": False}
CELERY_BROKER_CONNECTION_MAX_RETRIES = None
CELERY_WORKER_POOL = "threads"
CELERY_WORKER_CONCURRENCY = STET_CONCURRENCY
# Tasks are acknowledged early, so this cancels nothing. Unset, Celery warns at every outage.
CELERY_WORKER_CANCEL_LONG_RUNNING_TASKS_ON_CONNECTION_LOSS = True
CELERY_WORKER_HIJACK_ROOT_LOGGER = False
# The sweeper hands over no more steps than there are threads, so nothing needs holding back.
CELERY_WORKER_PREFETCH_MULTIPLIER = 0
CELERY_WORKER_ENABLE_REMOTE_CONTROL = False

LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "handlers": {"console": {"class": "logging.StreamHandler"}},
    "root": {"handlers": ["console"], "level": "WARNING"},
    "loggers": {
        # Below ERROR, Django logs the paths of refused requests, and a path can be a sign-in link.
        "django": {"handlers": [], "level": "ERROR"},
        # It warns at every try while PostgreSQL is away, and Stet gives each outage one line.
        "psycopg.pool": {"level": "ERROR"},
    },
}
