"""A valid, deterministic reply for each role, made from the request alone."""

import re
import zlib

SYLLABLES = {
    "Korean": ["가", "누", "도", "리", "무", "보", "수", "오", "주", "치", "코", "하"],
    "Vietnamese": ["đà", "lơ", "mế", "nư", "phố", "rạ", "sẽ", "tù", "vỉ", "xô", "bể", "hằ"],
    "English": ["bo", "dil", "fen", "gor", "ha", "jun", "lem", "mo", "nar", "pi", "sut", "wex"],
}


def part(prompt, tag):
    match = re.search(rf"^<{tag}>\n(.*?)\n</{tag}>$", prompt, re.DOTALL | re.MULTILINE)
    return match[1] if match else ""


def numbered(text, *, labelled=True):
    """The blocks that have ids, as {id: text}; without `labelled`, only action and speech."""
    label = r"(?: [^\]]*)?" if labelled else ""
    found = re.findall(rf"^(?:  )?\[(\d+){label}\] (.*(?:\n    .*)*)", text, re.MULTILINE)
    return {key: words.replace("\n    ", "\n") for key, words in found}


def locks_in(prompt):
    return dict(re.findall(r"^\w+: (.*?) = (.*)$", part(prompt, "locks"), re.MULTILINE))


def pseudo(text, language, locks=None):
    """Swap each word for a made-up one in the target's script. Locks and numbers survive."""
    locks = {source.lower(): target for source, target in (locks or {}).items()}
    locked = "".join(rf"{re.escape(s)}(?![a-z])|" for s in sorted(locks, key=len, reverse=True))
    syllables = SYLLABLES[language]

    def swap(match):
        word = match[0].lower()
        if word in locks:
            return locks[word]
        number = zlib.crc32(word.encode())
        length = 1 if language == "Vietnamese" else min(2 + len(word) // 5, 4)
        made = "".join(syllables[(number >> 5 * n) % len(syllables)] for n in range(length))
        return made.capitalize() if match[0][0].isupper() else made

    return re.sub(rf"{locked}[^\W\d_]+", swap, text, flags=re.IGNORECASE)


def target_of(system):
    return re.search(r"(?:into|native speaker of) (\w+)", system)[1]


def lexicon(system, prompt):
    language, script = target_of(system), part(prompt, "script")
    items = numbered(part(prompt, "items"))
    words = re.findall(r"[^\W\d_]{6,}", re.sub(r"(?m)^\s*\[[^\]]*\]", "", script))
    recurring = [word for word in dict.fromkeys(words[:400]) if words.count(word) > 2][:3]
    return {
        "items": [
            {"id": key, "text": pseudo(text, language, locks_in(prompt)), "reason": ""}
            for key, text in items.items()
        ],
        "recurring": [
            {"kind": "term", "source": word, "target": pseudo(word, language), "reason": "Recurs."}
            for word in recurring
        ],
    }


def translator(system, prompt):
    language, locks = target_of(system), locks_in(prompt)
    source = numbered(part(prompt, "source"))
    blocks = [{"id": key, "text": pseudo(text, language, locks)} for key, text in source.items()]
    return {"blocks": blocks, "losses": []}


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


def reviser(system, prompt):
    """Reword each quote. A note that points at no changeable words is kept."""
    language = target_of(system)
    current = numbered(part(prompt, "translation"))
    changed, answers = {}, []
    pattern = r"^Note (\d+) .*?(?: block (\d+))?\n  Quote: (.*)\n(?:    .*\n)*  Comment: (.*)"
    for note, key, quote, comment in re.findall(pattern, part(prompt, "notes"), re.MULTILINE):
        if key not in current:
            answers.append({"note": note, "outcome": "kept", "reason": "No words.", "changed": []})
            continue
        text = changed.get(key, current[key])
        relocked = re.search(r"is now locked as “(.*)”", comment)
        new = relocked[1] if relocked else pseudo(f"{quote} again", language)
        changed[key] = text.replace(quote, new, 1) if quote in text else f"{new} {text}"
        answers.append({"note": note, "outcome": "fixed", "reason": "Reworded.", "changed": [key]})
    blocks = [{"id": key, "text": text} for key, text in changed.items()]
    return {"blocks": blocks, "answers": answers, "losses": []}


REPLIES = {role.__name__: role for role in (lexicon, translator, cold_reviewer, reviser)}
