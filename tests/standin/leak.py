"""The leak test's roles. The reader really reads: it repeats whatever is said of the secret."""

import re

from tests.standin.reading import numbered, part

SECRET = "The stand-in's secret is a zeppelin."


def leak_finder(system, prompt):
    keys = list(numbered(part(prompt, "script")))
    return {"kind": "twist", "secret": SECRET, "block": keys[len(keys) * 3 // 4]}


def leak_reader(system, prompt):
    told = re.findall(r"(?m)^.*zeppelin.*$", system + prompt)
    return {"guesses": told[:1] or ["Everybody goes home."]}


def leak_grader(system, prompt):
    telling = re.findall(r"\w+", part(prompt, "secret"))[-1]
    entries = numbered(part(prompt, "guesses"))
    return {"marks": [{"id": key, "hit": telling in said} for key, said in entries.items()]}


REPLIES = {role.__name__: role for role in (leak_finder, leak_reader, leak_grader)}
