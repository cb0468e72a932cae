"""Taking a request apart, and pseudo-translation."""

import re
import zlib

SYLLABLES = {
    "Korean": ["가", "누", "도", "리", "무", "보", "수", "오", "주", "치", "코", "하"],
    # A Vietnamese word is one syllable. With only a few, every word would be somebody's name.
    "Vietnamese": [
        onset + vowel + end
        for onset in ["đ", "l", "ph", "r", "x", "kh", "d", "v"]
        for vowel in "ằơếồạẽủỏ"
        for end in ["m", "n", "ng", "nh", "p"]
    ],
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
    locks = part(prompt, "locks")
    kept = {text: text for text in re.findall(r"^leave untranslated: (.*)$", locks, re.MULTILINE)}
    return {**dict(re.findall(r"^\w+: (.*?) = (.*)$", locks, re.MULTILINE)), **kept}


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


def scenes(text):
    """As {scene id: its text}."""
    pieces = re.split(r"(?m)^=== scene (\d+) ===\n", text)
    return dict(zip(pieces[1::2], pieces[2::2], strict=True))


def beats(text):
    return re.findall(r"(?m)^--- beat (\d+) ---$", text)


def actions(text):
    return re.findall(r"(?m)^\[(\d+)\] ", text)


def cues(text):
    return dict(re.findall(r"(?m)^\[(\d+) cue[^\]]*\] (.*?)(?: \(.*)?$", text))
