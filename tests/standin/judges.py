"""Valid replies for the roles that analyse and judge. They all agree, and find nothing."""

import re
from itertools import pairwise

from tests.standin.reading import actions, beats, cues, numbered, part, pseudo, scenes, target_of


def felt(start):
    """A beat's feeling and emotion follow from its id alone."""
    return {"feeling": ("calm", "unease", "sadness")[int(start) % 3], "emotion": 3 + int(start) % 5}


def structure(system, prompt):
    ids = list(scenes(part(prompt, "script")))
    return {
        "sequences": [{"first_scene": ids[0], "summary": "The whole of it."}],
        "scenes": [{"scene": key, "function": f"Function of {key}."} for key in ids],
        "setups": [],
        "twists": [],
    }


def detail(system, prompt):
    unset = part(prompt, "no_setting").split(", ")
    return {
        "scenes": [
            {
                "scene": key,
                "opening": f"Opening of {key}.",
                "intent": f"Intent of {key}.",
                "setting": "interior" if key in unset else "none",
                "beats": [
                    {"start": start, "what": f"Beat at {start}.", **felt(start)}
                    for start in [key, *list(cues(text))[4::8]]
                ],
                "marks": [],
                "ledger": [
                    {"kind": "knows", "subject": name, "fact": f"Was in scene {key}."}
                    for name in list(cues(text).values())[:1]
                ],
            }
            for key, text in scenes(part(prompt, "script")).items()
        ]
    }


def address(system, prompt):
    speeches = []
    for text in scenes(part(prompt, "script")).values():
        said = list(cues(text).items())
        speeches += [{"cue": key, "to": to} for (_, to), (key, _) in pairwise(said)]
    return {"relationships": [], "speeches": speeches, "lexicon": []}


def director(system, prompt):
    ids = scenes(part(prompt, "script"))
    return {"scenes": [{"scene": key, "must_survive": [f"Point of {key}."]} for key in ids]}


def director_locks(system, prompt):
    return {"addresses": [], "wordings": []}


def culture(system, prompt):
    lines = numbered(part(prompt, "script"), labelled=False)
    risks = [
        {
            "block": key,
            "quote": text.split()[0],
            "kind": "custom",
            "risk": f"Risk at {key}.",
            "options": ["One way.", "Another."],
            "question": pseudo("What is meant here?", target_of(system)),
            "expected": f"Meaning of {key}.",
        }
        for key, text in list(lines.items())[:1]
    ]
    return {"risks": risks}


def no_notes(system, prompt):
    return {"notes": []}


def auditor_blind(system, prompt):
    return {
        "scenes": [
            {
                "scene": key,
                "intent": "Read blind.",
                "beats": [{"start": at, "what": "Read blind.", **felt(at)} for at in beats(text)],
            }
            for key, text in scenes(part(prompt, "script")).items()
        ]
    }


def auditor(system, prompt):
    return {"findings": [], "sound_actions": actions(part(prompt, "source"))}


def continuity(system, prompt):
    return {"findings": []}


def audience(system, prompt):
    questions = numbered(part(prompt, "questions"))
    return {
        "reactions": [{"beat": at, **felt(at)} for at in beats(part(prompt, "script"))],
        "answers": [{"question": number, "answer": "A stand-in answer."} for number in questions],
        "summary": "A stand-in reaction.",
    }


def grader(system, prompt):
    return {"grades": [{"id": n, "grade": "arrived"} for n in numbered(part(prompt, "answers"))]}


def investor(system, prompt):
    return {"reasons": ["A stand-in reason."], "verdict": "undecided"}


def arbiter(system, prompt):
    ids = numbered(part(prompt, "findings"))
    return {"rulings": [{"finding": n, "route": "translator", "reason": "Upheld."} for n in ids]}


def planner(system, prompt):
    """Picks whichever profile the wish names."""
    named = re.search("quick|thorough", part(prompt, "wish"))
    return {"profile": named[0] if named else "standard"}


_ROLES = (structure, detail, address, director, director_locks, culture, auditor_blind, auditor)
REPLIES = {
    **{role.__name__: role for role in (*_ROLES, continuity, grader, investor, arbiter, planner)},
    **dict.fromkeys(["acting", "format", "adviser"], no_notes),
    **dict.fromkeys(["audience", "source_audience"], audience),
}
