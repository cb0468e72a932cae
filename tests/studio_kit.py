"""A small model-written script, and short ways to do things with it."""

from agents.models import Step
from agents.pipeline.execution import execute
from agents.pipeline.orders import Order
from agents.pipeline.plans import start_revision, start_translation
from agents.pipeline.queue import claim_ready
from review.services.notes import Author, Remark, add_note, add_review
from review.services.threads import threads_on
from studio import accounts
from translation.formats.readers import read_screenplay
from translation.screenplay.locked import Term, TermKind
from translation.services import locks
from translation.services.drafts import create_work
from translation.services.versions import version_rows

SCRIPT = """\
Title: The Lantern Keeper

INT. LIGHTHOUSE - NIGHT #1#

Mara polishes the *cracked* lantern with her sleeve.

MARA
(hoarse)
The lantern stays lit until he is home.

OTTO (V.O.)
Oil costs 40 crowns a barrel now.

EXT. HARBOUR - DAWN #2#

Gulls quarrel over an empty net.

OTTO (into radio)
Nothing on the water this morning.

CUT TO:

INT. BAKERY - DAY #3#

Flour hangs in the warm air.

BAKER
Tell Mara that bread is not charity.

OTTO
...

EXT. CLIFF - DUSK #4#

A rusted bicycle leans into the wind.

MARA
I saw a sail, Otto. I saw a sail.

INT. LIGHTHOUSE - NIGHT #5#

The lantern gutters and nearly dies.

OTTO
Let it go out for one single night.

EXT. HARBOUR - DAWN #6#

A stranger drags a dinghy up the shingle.

MARA
You took your time about it.
"""
CLEAN_REVIEW = {"notes": [], "verdict": "reads_well", "summary": "Clean."}


def import_script(text, name="lantern.fountain"):
    return create_work(read_screenplay(text.encode(), name), name, text.encode())


def drain(limit=500):
    """Do in this thread what the sweeper and Celery do, until nothing is ready."""
    for _ in range(limit):
        claims = claim_ready()
        if not claims:
            return
        for claim in claims:
            execute(*claim)
    raise AssertionError("The queue never emptied.")


def finished(run):
    drain()
    return type(run).objects.get(pk=run.pk)


def translate(work, language="ko", **order):
    return finished(start_translation(work, language, Order(**{"profile": "quick", **order})))


def revise(version, **options):
    return finished(start_revision(version, **options)).version


def row_with(version, words):
    """The row whose source has these words."""
    return next(row for row in version_rows(version) if words in row.source.text)


def member(work, role, name=None):
    return accounts.invite(work, name or f"The {role}", role).person


def author(work, role="translator"):
    person = member(work, role)
    return Author(person.name, role, person)


def first_words(row):
    return " ".join(row.target.text.split()[:2])


def person_note(version, words, comment="Too stiff.", role="translator"):
    row = row_with(version, words)
    remark = Remark(first_words(row), comment, "naturalness", row.key)
    return add_note(version, remark, author(version.translation.work, role))


def model_note(version, words, quote=None):
    row = row_with(version, words)
    remark = Remark(quote or first_words(row), "Makes no sense.", "suspect", row.key)
    add_review(version, row.section, [remark], Author("Native reader", "cold reviewer"))
    return version.translation.notes.last()


def thread_of(version, note):
    return next((thread for thread in threads_on(version) if thread.note == note), None)


def work_until(kind):
    """Do steps one at a time, until the next is of this kind."""
    while not Step.objects.filter(status="ready", kind=kind).exists():
        claims = claim_ready()
        assert claims, f"No {kind} step became ready."
        for claim in claims:
            execute(*claim)


def lock(translation, kind, source="", target="", **more):
    """A lock that the producer adds, and so approves."""
    term = Term(TermKind(kind), source, target, addressee=more.pop("addressee", ""))
    return locks.add(translation, term, member(translation.work, "producer"), decides=True, **more)


def rewording(words, text):
    """A scripted translator: the usual reply, but `text` for the block that has `words`."""

    def reply(seen):
        usual = seen.usual_reply()
        for line in usual["blocks"]:
            if words in seen.blocks()[line["id"]]:
                line["text"] = text
        return usual

    return reply
