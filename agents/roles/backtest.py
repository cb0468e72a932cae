from typing import Any

from agents.roles.base import Role

ROLES: list[Role[Any, Any]] = []
