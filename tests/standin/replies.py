"""A valid, deterministic reply for each role, made from the request alone."""

import json
import re
import zlib

from tests.standin import backtest, judges, leak, versus
from tests.standin.reading import locks_in, numbered, part, pseudo, target_of


def extractor(system, prompt):
    script = re.sub(r"(?m)^\s*\[[^\]]*\]", "", part(prompt, "script"))
    words = [word for word in re.findall(r"[^\W\d_]{6,}", script) if word.islower()]
    recurring = [word for word in dict.fromkeys(words[:400]) if words.count(word) > 1][:3]
    return {"entries": [{"kind": "term", "source": word, "note": "Recurs."} for word in recurring]}


def glossary_editor(system, prompt):
    return {"drop": []}


def lexicon(system, prompt):
    language = target_of(system)
    sources = {key: text.split("\n")[0] for key, text in numbered(part(prompt, "items")).items()}
    return {
        "items": [
            {"id": key, "text": pseudo(text, language, locks_in(prompt)), "back_translation": text}
            for key, text in sources.items()
        ]
    }


def explainer(system, prompt):
    language = re.search(r"may read only (\w+)", system)[1]
    items = []
    for key, text in numbered(part(prompt, "items")).items():
        source, spellings = re.match(r"(.*)\nSpellings: (.*)", text).groups()
        meaning = pseudo(source, language)
        spelled = [{"text": each, "back_translation": meaning} for each in spellings.split(" | ")]
        items.append({"id": key, "reason": pseudo("A reason", language), "spellings": spelled})
    return {"items": items}


def rule_compiler(system, prompt):
    """Forbids whatever the sentence puts in quotation marks."""
    quoted = re.findall(r'["“](.+?)["”]', part(prompt, "sentence"))
    rules = [json.dumps({"type": "forbidden", "text": text}) for text in quoted]
    return {"rules": rules, "left_out": "" if rules else "The stand-in only reads quoted text."}


def translator(system, prompt):
    language, locks = target_of(system), locks_in(prompt)
    source = numbered(part(prompt, "source"))
    blocks = [{"id": key, "text": pseudo(text, language, locks)} for key, text in source.items()]
    return {"blocks": blocks, "losses": [], "handoff": f"Ended at block {blocks[-1]['id']}."}


def cold_reviewer(system, prompt):
    blocks = numbered(part(prompt, "script"), labelled=False)
    quotable = [(key, text) for key, text in blocks.items() if len(text.split("\n")[0].split()) > 2]
    start = zlib.crc32(system.encode()) % 3
    notes = [
        {
            "block": key,
            "quote": re.match(r"\s*\S+ +\S+", text)[0],
            "comment": f"Stand-in note on block {key}.",
            "kind": kind,
        }
        for (key, text), kind in zip(quotable[start::3], ("suspect", "naturalness"), strict=False)
    ]
    verdict = "needs_work" if notes else "reads_well"
    return {"notes": notes, "verdict": verdict, "summary": "A stand-in verdict."}


def polisher(system, prompt):
    return {"blocks": [], "losses": []}


def reviser(system, prompt):
    """Reword each quote. A note that points at no changeable words is kept."""
    language = target_of(system)
    current = numbered(part(prompt, "translation"))
    changed, answers = {}, []
    pattern = r"^Note (\d+) .*?(?: block (\d+))?\n  Quote: (.*)\n"
    for note, key, quote in re.findall(pattern, part(prompt, "notes"), re.MULTILINE):
        if key not in current:
            answers.append({"note": note, "outcome": "kept", "reason": "No words.", "changed": []})
            continue
        text = changed.get(key, current[key])
        new = pseudo(f"{quote} again", language)
        changed[key] = text.replace(quote, new, 1) if quote in text else f"{new} {text}"
        answers.append({"note": note, "outcome": "fixed", "reason": "Reworded.", "changed": [key]})
    blocks = [{"id": key, "text": text} for key, text in changed.items()]
    return {"blocks": blocks, "answers": answers, "losses": []}


def alternatives(system, prompt):
    """The usual translation of the line, each time with another word in front."""
    language, asker = target_of(system), re.search(r"`gloss` in (\w+)", system)[1]
    (source,) = numbered(part(prompt, "source")).values()
    usual = pseudo(source, language, locks_in(prompt)).strip("()")
    offered = len(re.findall(r"(?m)^- ", part(prompt, "offered")))
    words = [pseudo("Other" + "s" * n, language) for n in range(offered, offered + 3)]
    gloss = pseudo("It opens differently.", asker)
    return {"alternatives": [{"text": f"{word} {usual}", "gloss": gloss} for word in words]}


def literal(system, prompt):
    asker = re.search(r"who reads (\w+)", system)[1]
    line = part(prompt, "line").partition("] ")[2]
    return {"text": pseudo(line, asker), "nuance": pseudo("It is said plainly.", asker)}


def interpreter(system, prompt):
    asker, quote = re.search(r"of them reads (\w+)", system)[1], part(prompt, "quote")

    def interpreted(text):
        return quote.join(pseudo(piece, asker) for piece in text.split(quote))

    replies = numbered(part(prompt, "replies"))
    return {
        "comment": interpreted(part(prompt, "comment")),
        "replies": [{"id": key, "text": interpreted(text)} for key, text in replies.items()],
    }


_ROLES = (
    *(extractor, glossary_editor, lexicon, explainer, rule_compiler),
    *(translator, polisher, cold_reviewer, reviser),
    *(alternatives, literal, interpreter),
)
REPLIES = {role.__name__: role for role in _ROLES} | judges.REPLIES
REPLIES |= backtest.REPLIES | leak.REPLIES | versus.REPLIES
