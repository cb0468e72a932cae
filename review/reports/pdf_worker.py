"""Reads HTML on standard input and writes a PDF. It can load our fonts and nothing else."""

import sys
from contextlib import redirect_stdout
from pathlib import Path
from typing import Any

NO_PANGO = 3
_FACES = (
    ("Cousine", 400, "Cousine_400Regular.ttf"),
    ("Cousine", 700, "Cousine_700Bold.ttf"),
    ("Nanum Gothic Coding", 400, "NanumGothicCoding_400Regular.ttf"),
    ("Nanum Gothic Coding", 700, "NanumGothicCoding_700Bold.ttf"),
    ("Stet Hanja", 400, "NotoSansKR-Hanja.ttf"),
)


def main(fonts: Path) -> int:
    try:
        with redirect_stdout(sys.stderr):
            from weasyprint import CSS, HTML
            from weasyprint.text.fonts import FontConfiguration
            from weasyprint.urls import URLFetcher, URLFetcherResponse
    except OSError:
        return NO_PANGO

    files = {f"font:{name}": fonts / name for _, _, name in _FACES}

    class FontsOnly(URLFetcher):  # type: ignore[misc]
        def fetch(self, url: str, headers: object = None) -> Any:
            return URLFetcherResponse(url, files[url].read_bytes())

    faces = "".join(
        f'@font-face {{ font-family: "{family}"; font-weight: {weight}; src: url("font:{name}") }}'
        for family, weight, name in _FACES
    )
    configuration = FontConfiguration()
    sheet = CSS(string=faces, font_config=configuration, url_fetcher=FontsOnly())
    document = HTML(string=sys.stdin.buffer.read().decode(), url_fetcher=FontsOnly())
    document.write_pdf(sys.stdout.buffer, stylesheets=[sheet], font_config=configuration)
    return 0


if __name__ == "__main__":
    sys.exit(main(Path(sys.argv[1])))
