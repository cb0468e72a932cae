"""The roles that models play. Each is one file, one prompt and one line here."""

from typing import Any

from agents.roles.base import Role
from agents.roles.cold_reviewer import COLD_REVIEWER
from agents.roles.explainer import EXPLAINER
from agents.roles.extractor import EXTRACTOR
from agents.roles.glossary_editor import GLOSSARY_EDITOR
from agents.roles.lexicon import LEXICON
from agents.roles.reviser import REVISER
from agents.roles.rule_compiler import RULE_COMPILER
from agents.roles.translator import TRANSLATOR

_ALL: list[Role[Any, Any]] = [
    EXTRACTOR,
    GLOSSARY_EDITOR,
    LEXICON,
    EXPLAINER,
    RULE_COMPILER,
    TRANSLATOR,
    COLD_REVIEWER,
    REVISER,
]
ROLES = {role.name: role for role in _ALL}
