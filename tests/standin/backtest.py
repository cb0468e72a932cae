"""The planter marks each line with its kind, so that a scripted auditor can tell them apart."""

import re

from tests.standin.reading import numbered, part


def planter(system, prompt):
    tasks = numbered(part(prompt, "tasks")).items()
    asked = {n: re.fullmatch(r"(\w+) in block \d+: (.*)", text, re.DOTALL) for n, text in tasks}
    return {"lines": [{"task": n, "text": f"{m[2]} <{m[1]}>"} for n, m in asked.items()]}


REPLIES = {"planter": planter}
