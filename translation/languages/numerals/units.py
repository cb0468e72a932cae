"""What numbers count or measure, whatever the language."""

from dataclasses import dataclass
from fractions import Fraction


@dataclass(frozen=True, eq=False)
class Unit:
    dimension: str
    size: Fraction | int = 1
    """In the dimension's base unit. For money, the least that it has been worth in dollars."""
    system: str = ""
    """Going from one system to another is a conversion, which the brief must allow."""
    swing: Fraction | int = 1
    """For money, how many times `size` it has been worth at most."""


THING = Unit("count")
PERSON = Unit("count")
TIMES = Unit("count")
RANK = Unit("count")
PERCENT = Unit("share", Fraction(1, 100))
TENTH = Unit("share", Fraction(1, 10))
FLOOR = Unit("floor")
MONTH_NAME = Unit("month")
WEEKDAY = Unit("weekday")
"""Numbered as in Vietnamese, where Monday is the second day."""
DATE = Unit("calendar")
DECADE_OF = Unit("calendar")
"""The ten years that start at a number: her forties, the 1980s."""
DEGREE = Unit("temperature")

SECOND = Unit("time")
MINUTE = Unit("time", 60)
HOUR = Unit("time", 3600)
OCLOCK = Unit("time", 3600)
DAY = Unit("time", 24 * HOUR.size)
WEEK = Unit("time", 7 * DAY.size)
MONTH = Unit("time", 30 * DAY.size)
YEAR = Unit("time", 12 * MONTH.size)
DECADE = Unit("time", 10 * YEAR.size)
CENTURY = Unit("time", 100 * YEAR.size)

MILLIMETRE = Unit("length", Fraction("0.001"), "metric")
CENTIMETRE = Unit("length", Fraction("0.01"), "metric")
METRE = Unit("length", 1, "metric")
KILOMETRE = Unit("length", 1000, "metric")
INCH = Unit("length", Fraction("0.0254"), "imperial")
FOOT = Unit("length", 12 * INCH.size, "imperial")
YARD = Unit("length", 3 * FOOT.size, "imperial")
MILE = Unit("length", 1760 * YARD.size, "imperial")
RI = Unit("length", Fraction(4320, 11), "korean")

SQUARE_METRE = Unit("area", 1, "metric")
HECTARE = Unit("area", 10_000, "metric")
SQUARE_KILOMETRE = Unit("area", 1_000_000, "metric")
SQUARE_FOOT = Unit("area", FOOT.size * FOOT.size, "imperial")
ACRE = Unit("area", 43_560 * SQUARE_FOOT.size, "imperial")
SQUARE_MILE = Unit("area", 640 * ACRE.size, "imperial")
PYEONG = Unit("area", Fraction(400, 121), "korean")

GRAM = Unit("mass", 1, "metric")
HECTOGRAM = Unit("mass", 100, "metric")
KILOGRAM = Unit("mass", 1000, "metric")
QUINTAL = Unit("mass", 100_000, "metric")
TONNE = Unit("mass", 1_000_000, "metric")
OUNCE = Unit("mass", Fraction("28.3495"), "imperial")
POUND = Unit("mass", 16 * OUNCE.size, "imperial")
STONE = Unit("mass", 14 * POUND.size, "imperial")
GEUN = Unit("mass", 600, "korean")

MILLILITRE = Unit("volume", Fraction("0.001"), "metric")
LITRE = Unit("volume", 1, "metric")
GALLON = Unit("volume", Fraction("3.7854"), "imperial")


def _currency(code: str, fewest: str, most: str) -> Unit:
    """A brief names no rate, so each has a generous band of how many have bought a dollar."""
    return Unit("money", 1 / Fraction(most), code, Fraction(most) / Fraction(fewest))


DOLLAR = Unit("money", 1, "USD")
CENT = Unit("money", Fraction(1, 100), "USD")
WON = _currency("KRW", "750", "1700")
DONG = _currency("VND", "14000", "29000")
STERLING = _currency("GBP", "0.48", "0.95")
EURO = _currency("EUR", "0.62", "1.2")
YEN = _currency("JPY", "75", "170")
YUAN = _currency("CNY", "6", "8.5")

SIGNS = {DOLLAR: "$|usd", WON: "₩|krw", DONG: "₫|vnd", STERLING: "£|gbp", EURO: "€|eur", YEN: "¥"}
"""What stands on either side of an amount in any language."""

SYMBOLS = {
    PERCENT: "%|％",
    DEGREE: "°|°c|°f|℃|℉",
    MILLIMETRE: "mm|㎜",
    CENTIMETRE: "cm|㎝",
    METRE: "m",
    KILOMETRE: "km|㎞|km/h|kph",
    INCH: "inch",
    FOOT: "ft|feet|foot",
    MILE: "mph",
    SQUARE_METRE: "m²|m2|㎡",
    HECTARE: "ha",
    SQUARE_KILOMETRE: "km²|km2|㎢",
    PYEONG: "pyeong|pyong",
    GRAM: "g",
    KILOGRAM: "kg|㎏",
    POUND: "lb|lbs",
    MILLILITRE: "ml|cc",
}
"""What follows a measure in any language."""
