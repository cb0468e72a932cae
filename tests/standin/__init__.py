"""A loopback model server for tests. Its output is never shown as a translation."""

from tests.standin.server import Seen, StandIn
from tests.standin.wire import Fail, Say

__all__ = ["Fail", "Say", "Seen", "StandIn"]
