"""The roles that models play. Each is one file, one prompt and one line here."""

from typing import Any

from agents.roles import backtest, leak, versus
from agents.roles.address import ADDRESS
from agents.roles.advisers import ACTING, ADVISER, FORMAT
from agents.roles.alternatives import ALTERNATIVES
from agents.roles.arbiter import ARBITER
from agents.roles.audience import AUDIENCE, SOURCE_AUDIENCE
from agents.roles.auditor import AUDITOR, CONTINUITY
from agents.roles.auditor_blind import AUDITOR_BLIND
from agents.roles.base import Role
from agents.roles.cold_reviewer import COLD_REVIEWER
from agents.roles.culture import CULTURE
from agents.roles.detail import DETAIL
from agents.roles.director import DIRECTOR
from agents.roles.director_locks import DIRECTOR_LOCKS
from agents.roles.explainer import EXPLAINER
from agents.roles.extractor import EXTRACTOR
from agents.roles.glossary_editor import GLOSSARY_EDITOR
from agents.roles.grader import GRADER
from agents.roles.interpreter import INTERPRETER
from agents.roles.investor import INVESTOR
from agents.roles.lexicon import LEXICON
from agents.roles.literal import LITERAL
from agents.roles.planner import PLANNER
from agents.roles.polisher import POLISHER
from agents.roles.reviser import REVISER
from agents.roles.rule_compiler import RULE_COMPILER
from agents.roles.structure import STRUCTURE
from agents.roles.translator import TRANSLATOR

_ALL: list[Role[Any, Any]] = [
    EXTRACTOR,
    GLOSSARY_EDITOR,
    LEXICON,
    EXPLAINER,
    RULE_COMPILER,
    TRANSLATOR,
    POLISHER,
    COLD_REVIEWER,
    REVISER,
    STRUCTURE,
    DETAIL,
    ADDRESS,
    DIRECTOR,
    DIRECTOR_LOCKS,
    CULTURE,
    CONTINUITY,
    ACTING,
    ADVISER,
    FORMAT,
    AUDITOR_BLIND,
    AUDITOR,
    AUDIENCE,
    SOURCE_AUDIENCE,
    GRADER,
    INVESTOR,
    ARBITER,
    PLANNER,
    ALTERNATIVES,
    LITERAL,
    INTERPRETER,
    *backtest.ROLES,
    *leak.ROLES,
    *versus.ROLES,
]
ROLES = {role.name: role for role in _ALL}
