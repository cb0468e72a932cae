from fractions import Fraction

from translation.languages.numerals import idioms
from translation.languages.numerals import units as u
from translation.languages.numerals.table import Fixed, Links, Numerals, counted, hints, named

_ORDINALS = counted(
    "first second third fourth fifth sixth seventh eighth ninth tenth eleventh twelfth thirteenth "
    "fourteenth fifteenth sixteenth seventeenth eighteenth nineteenth"
) | counted("twentieth thirtieth fortieth fiftieth sixtieth seventieth eightieth ninetieth", 20, 10)
_MONTHS = counted(
    "january february march april may june july august september october november december"
)
_SHORT_MONTHS = counted("jan feb mar apr may jun jul aug sep|sept oct nov dec")
_WEEKDAYS = counted("monday tuesday wednesday thursday friday saturday sunday", 2)
_DECADES = counted("twenties thirties forties fifties sixties seventies eighties nineties", 20, 10)
_SECOND_THING = (
    r"second (?!(?:i|you|he|she|it|we|they|the|that|his|her|my|to|of|in|on|at|for|with|and|or|but"
    r"|if|while|when|ago|later|longer|more|too|before|after|there|here|now|please|okay|will|is)\b)"
)
"""The ordinal, which has a noun after it, as against the moment."""

NUMERALS = Numerals(
    words={
        **counted(
            "zero|oh one|a|an two three four five six seven eight nine ten eleven twelve thirteen "
            "fourteen fifteen sixteen seventeen eighteen nineteen",
            0,
        ),
        **counted("twenty thirty forty fifty sixty seventy eighty ninety", 20, 10),
        **dict.fromkeys(("half", "half a", "half an", "a half"), Fraction(1, 2)),
        **dict.fromkeys(("quarter", "a quarter", "quarter of a", "quarter of an"), Fraction(1, 4)),
        **dict.fromkeys(("a quarter of a", "a quarter of an"), Fraction(1, 4)),
        **dict.fromkeys(("three quarters", "three-quarters"), Fraction(3, 4)),
    },
    ordinals=_ORDINALS | {f"{word}s": value for word, value in _ORDINALS.items() if value > 2},
    scales={
        **{"dozen": 12, "hundred": 100, "hundredth": 100, "thousand": 1000, "grand": 1000},
        **{"million": 10**6, "mil": 10**6, "billion": 10**9, "trillion": 10**12},
    },
    abbreviations={"k": 1000, "m": 10**6, "mn": 10**6, "b": 10**9, "bn": 10**9},
    fixed={
        **named(_MONTHS, u.MONTH_NAME, sure=True),
        # These are also verbs and given names.
        **named(_SHORT_MONTHS, u.MONTH_NAME, sure=False),
        **named(counted("march april may june", 3) | {"august": 8}, u.MONTH_NAME, sure=False),
        **named(_WEEKDAYS, u.WEEKDAY, sure=True),
        **named({f"{day}s": value for day, value in _WEEKDAYS.items()}, u.WEEKDAY, sure=True),
        **named(_DECADES, u.DECADE_OF, sure=True),
        "twice": Fixed((2,), u.TIMES, sure=True),
        "ground floor": Fixed((0,), u.FLOOR, sure=True),
        **hints("nil|nought", 0),
        **hints("once|single|alone", 1),
        **hints("both|pair|double|doubled|twin|twins|duo", 2),
        **hints("couple", 2, 3),
        **hints("triple|tripled|thrice|trio|hat-trick", 3),
        **hints("teens|teenage|teenager|teenagers|tens|dozens", 10),
        **hints("noon|midday|midnight", 12, 0, 24, unit=u.OCLOCK),
        **hints("hour and a half|hour-and-a-half", Fraction(3, 2), unit=u.HOUR),
        **hints("year and a half", Fraction(3, 2), unit=u.YEAR),
        **hints("fortnight", 2, unit=u.WEEK),
        **hints("decade", 1, unit=u.DECADE),
        **hints("century", 1, unit=u.CENTURY),
        **hints("hundreds", 100),
        **hints("thousands", 1000, 10_000),
        **hints("millions", 10**6),
        **hints("billions", 10**9),
    },
    after={
        u.PERSON: "people|person|persons|men|women|guys|kids|children",
        u.TIMES: "times",
        u.RANK: "st|nd|rd|th",
        u.PERCENT: "percent|per cent|pc",
        u.FLOOR: "floor|st floor|nd floor|rd floor|th floor",
        u.DECADE_OF: "s|'s|’s",
        u.DEGREE: "degree|degrees",
        u.SECOND: "second|seconds|sec|secs",
        u.MINUTE: "minute|minutes|min|mins",
        u.HOUR: "hour|hours|hr|hrs",
        u.OCLOCK: "o'clock|o’clock|am|pm|a.m|p.m",
        u.DAY: "day|days|night|nights",
        u.WEEK: "week|weeks",
        u.MONTH: "month|months",
        u.YEAR: "year|years",
        u.DECADE: "decade|decades",
        u.CENTURY: "century|centuries",
        u.MILLIMETRE: "millimetre|millimetres|millimeter|millimeters",
        u.CENTIMETRE: "centimetre|centimetres|centimeter|centimeters",
        u.METRE: "metre|metres|meter|meters",
        u.KILOMETRE: "kilometre|kilometres|kilometer|kilometers|klicks",
        u.INCH: "inches",
        u.YARD: "yard|yards",
        u.MILE: "mile|miles",
        u.SQUARE_METRE: "square metre|square metres|square meter|square meters|sqm",
        u.HECTARE: "hectare|hectares",
        u.SQUARE_KILOMETRE: "square kilometres|square kilometers",
        u.SQUARE_FOOT: "square foot|square-foot|square feet|sq ft|sq. ft",
        u.ACRE: "acre|acres",
        u.SQUARE_MILE: "square mile|square miles",
        u.GRAM: "gram|grams",
        u.KILOGRAM: "kilo|kilos|kilogram|kilograms",
        u.TONNE: "ton|tons|tonne|tonnes",
        u.OUNCE: "ounce|ounces|oz",
        u.POUND: "pound|pounds",
        u.STONE: "stone",
        u.LITRE: "litre|litres|liter|liters",
        u.GALLON: "gallon|gallons",
        u.DOLLAR: "dollar|dollars|buck|bucks",
        u.CENT: "cent|cents",
        u.WON: "won",
        u.DONG: "dong|đồng",
        u.STERLING: "pound|pounds|quid",
        u.EURO: "euro|euros",
        u.YEN: "yen",
        u.YUAN: "yuan",
    },
    links=Links(
        range=r",? (?:to|or|and) ",
        over=r" (?:in|out of)(?: every)? ",
        point=r" point ",
        past=r" (?:past|after) ",
        to=r" (?:to|till|before|of) ",
    ),
    currency=u.DOLLAR,
    ambiguous=frozenset(
        {"one", "a", "an", "oh", "zero", "first", "second", "half", "a half", "half a", "half an"}
        | {"quarter", "a quarter", "grand", "a grand", "mil"}
    ),
    only_counted=frozenset({"a", "an"}),
    articles=frozenset({"a", "an"}),
    confirms=(
        r"(?:(?<=\ba )|(?<=\bthe )|(?<=\bhis )|(?<=\bher )|(?<=\bmy )|(?<=our )|(?<=\btheir ))"
        rf"{_SECOND_THING}|(?<=\bnumber )one"
    ),
    pronouns=r"(?:(?<=\byou )|(?<=\bthose )|(?<=\bthese )|(?<=\bthe ))two|two of (?:us|you|them)",
    not_numbers=(
        rf"one another|one(?<=\bno one)|first aid|second thoughts?|second[- ]hand"
        rf"|a(?= {_SECOND_THING})|(?:(?<=think )|(?<=thought ))twice"
    ),
    half=r"[ -]and[ -]a[ -]half",
    connector=r" and ",
    vague=r"few|several|many|couple(?: of)?|high|cloud|all",
    roughly=r"about|around|almost|nearly|roughly|approximately|some|over|under|than|close to",
    idioms=idioms.ENGLISH,
    unspoken_scales=(1000, 10**6),
    emergency=frozenset({911, 999}),
    has_ground_floor=True,
)
