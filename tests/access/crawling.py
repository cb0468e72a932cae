"""Everything that the studio will show or hand to a signed-in browser."""

import io
from collections import Counter
from html.parser import HTMLParser
from urllib.parse import urldefrag, urljoin, urlsplit
from zipfile import ZipFile, is_zipfile

import pypdfium2
from django.urls import resolve, reverse

DOWNLOADS = {
    "download": ["fountain", "fdx", "docx", "pdf", "bilingual.docx"],
    "exchange_download": ["docx", "csv", "xlf", "tmx"],
    "download_report": ["html", "json", "pdf"],
}


class Tags(HTMLParser):
    def __init__(self, html):
        super().__init__()
        self.found = []
        self.feed(html)

    def handle_starttag(self, tag, attributes):
        self.found.append((tag, dict(attributes)))


def downloads_of(version, **options):
    addresses = [
        reverse(name, args=[version.pk], query={"file": ending, **options})
        for name, endings in DOWNLOADS.items()
        for ending in endings
    ]
    glossary = reverse("glossary", args=[version.translation_id])
    return [*addresses, f"{glossary}?file=csv", f"{glossary}?file=xlsx"]


def route_of(address):
    return resolve(urlsplit(address).path).url_name


def crawl(client, starts, most_of_a_route=3):
    """The response to each start, and to the first few links to each route, by address."""
    responses, followed, waiting = {}, Counter(), ["/", *starts]
    for address in waiting:
        response = responses[address] = client.get(address)
        is_page = response["Content-Type"].startswith("text/html")
        links = [
            a.get("href") for tag, a in Tags(response.text if is_page else "").found if tag == "a"
        ]
        for link in filter(None, [*links, response.get("Location")]):
            link = urldefrag(urljoin(address, link)).url
            if link not in waiting and followed[route_of(link)] < most_of_a_route:
                followed[route_of(link)] += 1
                waiting.append(link)
    return responses


def unpacked(name, data):
    """Each file by name, out of archives within archives. A PDF gives its text."""
    if data.startswith(b"%PDF"):
        pages = pypdfium2.PdfDocument(data)
        yield name, "".join(page.get_textpage().get_text_range() for page in pages).encode()
    elif is_zipfile(io.BytesIO(data)):
        with ZipFile(io.BytesIO(data)) as archive:
            for inner in archive.namelist():
                yield from unpacked(f"{name}!{inner}", archive.read(inner))
    else:
        yield name, data
