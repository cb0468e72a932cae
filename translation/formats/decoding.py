"""Bytes to text, for every plain-text file that users supply."""

from translation.errors import BadInput
from translation.screenplay.text import clean


def decode(data: bytes) -> str:
    from charset_normalizer import from_bytes

    # Unrestricted, the library takes short CP949 files for other encodings.
    best = from_bytes(data, cp_isolation=["utf_8", "utf_16", "cp949", "cp1258"]).best()
    if best is None:
        raise BadInput("The file is not readable text. Save it as UTF-8 and try again.")
    return clean(str(best))
