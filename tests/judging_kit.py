"""Short ways to run the whole pipeline, and scripted judges that find things."""

from agents.pipeline.orders import Order
from agents.pipeline.plans import start_stages, start_translation
from review.reports.audit import audit_report
from tests.standin.reading import numbered
from tests.studio_kit import finished
from translation.services import briefs
from translation.services.contracts import story_of
from translation.services.drafts import draft_rows
from translation.services.versions import version_rows
from translation.services.works import translation_into


def standard(work, language="ko", **order):
    """A finished run of the standard profile, past its approvals."""
    order = Order(**{"unattended": True, **order})
    return finished(start_translation(work, language, order))


def judge(version, *stages):
    return finished(start_stages(version, stages))


def key_with(work, words):
    rows = draft_rows(work.drafts.latest().pk)
    return next(row.key for row in rows if words in row.source.text)


def story(version):
    return story_of(version.draft, version_rows(version))


def audited(version):
    return audit_report(version, story(version))


def set_brief(work, person, language="ko", **answers):
    briefs.confirm_answers(translation_into(work, language), answers, person)


def amending(change):
    """A scripted role: the usual reply, after `change(reply, seen)` has edited it."""

    def reply(seen):
        usual = seen.usual_reply()
        change(usual, seen)
        return usual

    return reply


def finds(*words, kind="meaning", serious=True, once=False):
    """An auditor that faults the blocks with these source words: always, or until they change."""
    first = {}

    def change(reply, seen):
        target = seen.blocks("translation")
        for key, text in seen.blocks("source").items():
            quote = next((each for each in words if each in text), None)
            if quote and (not once or first.setdefault(key, target[key]) == target[key]):
                reply["findings"].append(
                    {
                        "kind": kind,
                        "block": key,
                        "source_quote": quote,
                        "translation_quote": "" if kind == "omission" else target[key].split()[0],
                        "comment": f"Wrong at {key}.",
                        "serious": serious,
                    }
                )

    return amending(change)


def rules(route, **fields):
    """A director who routes every finding one way."""
    return lambda seen: {
        "rulings": [
            {"finding": number, "route": route, "reason": "Because.", **fields}
            for number in numbered(seen.part("findings"))
        ]
    }


def about(entry, route, field, **fields):
    """The same, naming in `field` the lock whose line has `entry`."""

    def reply(seen):
        number = next(n for n, text in numbered(seen.part("locks")).items() if entry in text)
        return rules(route, **{field: number}, **fields)(seen)

    return reply
