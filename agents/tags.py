"""The tags that set material apart from instructions in a prompt."""

import re


def tagged(tag: str, text: str) -> str:
    """A model may take a closing tag for the end of the material even in the middle of a line."""
    inert = re.sub(rf"(?i)<(?=\s*/\s*{tag}\b)", "‹", text)
    return f"<{tag}>\n{inert}\n</{tag}>"
