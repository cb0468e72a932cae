"""What a Word file's styles and lists make of a paragraph."""

import re
from collections import Counter
from functools import cache
from xml.etree.ElementTree import Element

Properties = dict[str, str]
"""Flattened: `<w:ind w:left="720"/>` is `ind.left`, and `<w:jc w:val="center"/>` is `jc`."""

_OFF = ("0", "false", "off", "none")
_DEEPEST_STYLE = 20
_POINTS = {"": 1 / 20, "pt": 1, "in": 72, "cm": 72 / 2.54, "mm": 72 / 25.4}
_LENGTH = re.compile(r"(-?\d{1,9}(?:\.\d+)?)(pt|in|cm|mm|)")


def properties(element: Element | None) -> Properties:
    found: Properties = {}
    for child in [] if element is None else element:
        found[child.tag] = child.get("val", "1")
        found |= {f"{child.tag}.{name}": value for name, value in child.attrib.items()}
        if child.tag == "numPr":
            found |= properties(child)
    return found


def is_on(found: Properties, name: str) -> bool:
    return found.get(name, "0") not in _OFF


def points(found: Properties, *names: str) -> float:
    """The first of these lengths that is set."""
    match = _LENGTH.fullmatch(next((found[name] for name in names if name in found), ""))
    return float(match[1]) * _POINTS[match[2]] if match else 0


class StyleSheet:
    def __init__(self, root: Element) -> None:
        self._styles = {style.get("styleId", ""): style for style in root.iterfind("style")}
        self._defaults = properties(root.find("docDefaults/pPrDefault/pPr"))
        defaults = (
            key
            for key, style in self._styles.items()
            if style.get("type") == "paragraph" and is_on(style.attrib, "default")
        )
        self.default = next(defaults, "")
        self.names = cache(self._names)
        self.paragraph = cache(lambda key: self._defaults | self._inherited(key, "pPr"))
        self.run = cache(lambda key: self._inherited(key, "rPr"))

    def defines(self, name: str) -> bool:
        return any(self.names(key)[0] == name for key in self._styles)

    def _ancestry(self, key: str) -> list[Element]:
        chain: list[Element] = []
        while key in self._styles and len(chain) < _DEEPEST_STYLE:
            chain.append(self._styles[key])
            key = properties(chain[-1]).get("basedOn", "\0")
        return chain

    def _names(self, key: str) -> list[str]:
        """A style's name, then those of the styles that it is based on."""
        return [properties(style).get("name", "") for style in self._ancestry(key)] or [key]

    def _inherited(self, key: str, group: str) -> Properties:
        found: Properties = {}
        for style in reversed(self._ancestry(key)):
            found |= properties(style.find(group))
        return found


class Numbering:
    """Word's automatic numbers, in which scene numbers are often kept. They are not in the text."""

    def __init__(self, root: Element) -> None:
        schemes = {scheme.get("abstractNumId"): scheme for scheme in root.iterfind("abstractNum")}
        self._levels = {
            (number.get("numId", ""), level.get("ilvl", "0")): properties(level)
            for number in root.iterfind("num")
            if (scheme := schemes.get(properties(number).get("abstractNumId"))) is not None
            for level in scheme.iterfind("lvl")
        }
        self._counts: Counter[str] = Counter()

    def next_label(self, paragraph: Properties) -> str:
        key = paragraph.get("numId", "")
        level = self._levels.get((key, "0")) if paragraph.get("ilvl", "0") == "0" else None
        if not level or not level.get("numFmt", "").startswith(("decimal", "upperRoman")):
            return ""
        start = level.get("start", "1")
        value = (int(start) if start.isdecimal() else 1) + self._counts[key]
        self._counts[key] += 1
        return level.get("lvlText", "%1.").replace("%1", str(value)) + " "
