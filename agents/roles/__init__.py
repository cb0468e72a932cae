"""The roles that models play. Each is one file, one prompt and one line here."""

from typing import Any

from agents.roles.base import Role
from agents.roles.cold_reviewer import COLD_REVIEWER
from agents.roles.lexicon import LEXICON
from agents.roles.reviser import REVISER
from agents.roles.translator import TRANSLATOR

ROLES: dict[str, Role[Any, Any]] = {
    role.name: role for role in (LEXICON, TRANSLATOR, COLD_REVIEWER, REVISER)
}
