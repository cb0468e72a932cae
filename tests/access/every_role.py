"""Ways to have every role speak."""

from agents.evaluation.backtest.starting import start_backtest
from agents.evaluation.records import Setup
from agents.pipeline import errands, questions
from agents.pipeline.asked_line import AskedLine
from agents.pipeline.orders import Order
from studio import accounts
from tests.evaluation.leak_kit import begun
from tests.evaluation.versus_kit import carry_out, compare
from tests.studio_kit import drain, row_with


def ask_the_rest(version, words, sentence):
    """The roles that no translation or revision calls. `sentence` is what a person types."""
    translation, owner = version.translation, accounts.owner()
    language = translation.work.language
    line = AskedLine.of(version, owner, row_with(version, words).key, None, 0)
    asked = [
        questions.ask_alternatives(line, language, owner, wish=sentence),
        questions.ask_literal(line, language, owner),
        questions.ask_note(version, translation.notes.last(), language, owner),
    ]
    translation.locks.filter(status="pending").update(explained_in="")
    errands.start_explaining(translation, owner)
    errands.start_compiling(translation, sentence, owner)
    errands.start_planning(translation.work, ["vi"], sentence, Order(), owner)
    drain()
    evaluations = [
        carry_out(start_backtest(version, Setup(size=6))),
        carry_out(begun(version, 2)),
        compare(version, judges="both"),
    ]
    return asked, evaluations
