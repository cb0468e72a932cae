"""Each viewer gets the pages in their own language."""

import re
from html.parser import HTMLParser

import pypdfium2
import pytest
from django.test import Client
from django.urls import reverse

from agents.models import Call, Response
from studio import accounts
from tests.drafts.kit import catch_up, new_draft, rewritten
from tests.importing import kit as importing
from tests.judging_kit import finds, standard
from tests.pages.test_sign_off import approve
from tests.studio_kit import SCRIPT, import_script, row_with
from tests.workbench.kit import Editor
from translation.services import pairings, uploads
from translation.services.personas import personas_of
from translation.services.queries import put_query

NAMES = "Stet Owner English PDF HTML XLSX CSV JSON UTC Hollywood API"
FORMATS = "Word Final Draft Fountain XLIFF TMX CAT Letter Ctrl Enter Esc Alt Shift"
ENGINES = "anthropic openai manual Anthropic Claude Opus"
# Korean and Vietnamese sentences quote these, because a person must type them.
TYPED = "source target pending polite plain em anh"
# Not a file's suffix, nor a `{name}` that a script fills in.
WORD = re.compile(r"(?<![\w.{-])[A-Za-z]{3,}(?![\w-])")


class Said(HTMLParser):
    """The pieces of text that a page shows or reads aloud, apart from code and prompts."""

    def __init__(self, html):
        super().__init__()
        self.pieces, self.skipping = set(), False
        self.feed(html)

    def handle_starttag(self, tag, attributes):
        self.skipping = tag in ("pre", "code", "style")
        spoken = ("aria-label", "placeholder", "title", "data-does", "data-confirm")
        self.pieces |= {value for name, value in attributes if name in spoken}

    def handle_endtag(self, tag):
        self.skipping = False

    def handle_data(self, data):
        if not self.skipping:
            self.pieces.add(data.strip())


def speaking(client, code):
    client.cookies["stet_language"] = code
    return client


def addresses(names, *arguments, query=None):
    return [reverse(name, args=arguments, query=query) for name in names.split()]


def english_on(pages, client, written=""):
    """By address, the English that is shown in Korean or Vietnamese and that nobody wrote."""
    replies = re.sub(r'"\w+":', "", " ".join(Response.objects.values_list("text", flat=True)))
    known = f"{NAMES} {FORMATS} {ENGINES} {TYPED} {SCRIPT} {replies} {written}"
    theirs, english = set(WORD.findall(known)), {}
    for address in pages:
        answers = [speaking(client, code).get(address) for code in ("en", "ko", "vi")]
        assert [answer.status_code for answer in answers] == [200] * 3, address
        en, ko, vi = (Said(answer.text).pieces for answer in answers)
        # Vietnamese shares English's letters, so there only what did not change is suspect.
        suspects = (ko | (vi & en)) - {"Tiếng Việt"}
        if left := {piece for piece in suspects if set(WORD.findall(piece)) - theirs}:
            english[address] = left
    return english


@pytest.mark.parametrize(
    ("asked", "code"), [("ko-KR,ko;q=0.9,en;q=0.8", "ko"), ("vi", "vi"), ("fr", "en"), ("", "en")]
)
def test_the_browsers_language_is_the_default(db, asked, code):
    page = Client().get(reverse("signed_out"), headers={"accept-language": asked})

    assert f'<html lang="{code}">' in page.text
    assert {"English", "한국어", "Tiếng Việt"} <= Said(page.text).pieces


def test_the_switch_works_signed_out_and_returns_to_the_same_page(db):
    client, here = Client(enforce_csrf_checks=True), "/sign-in/?next=/works/1/"
    form = dict(
        re.findall(r'name="(next|csrfmiddlewaretoken)" value="(.*?)"', client.get(here).text)
    )

    answer = client.post(reverse("set_language"), form | {"language": "vi"})

    assert answer.url == here
    assert "<h1>Đăng nhập</h1>" in client.get(here, headers={"accept-language": "ko"}).text
    away = client.post(reverse("set_language"), form | {"next": "https://elsewhere.example/"})
    assert away.url == "/"


def test_the_pages_show_no_english_of_their_own(work, standin, visit):
    standin.script("auditor", finds("Flour", "bicycle"))
    run = standard(work, profile="thorough")
    version, translation = run.version, run.translation
    pages = [
        *addresses("home settings signed_out master_glossary"),
        *addresses("work", work.pk),
        *addresses("desk history", translation.pk),
        *addresses("version report gaps lock_change export sign_off exchange", version.pk),
        *addresses("run calls", run.pk),
        *addresses("lock", translation.locks.first().pk),
        *addresses("call", Call.objects.first().pk),
        *addresses("contracts", version.draft_id),
        *addresses("contract", version.draft_id, 1),
    ]
    personas = " ".join(persona.description for persona in personas_of(translation))

    assert english_on(pages, visit("owner"), personas) == {}


def test_editing_and_signing_off_show_no_english(version, work, visit):
    translation, owner, reviewer = version.translation, visit("owner"), visit("reviewer", work)
    mine, theirs, flour = Editor(version), Editor(version, "지우"), row_with(version, "Flour").key
    mine.person = accounts.owner()
    reviewer.get(reverse("version", args=[version.pk]))
    mine.write("Flour", "밀가루가 날린다.", "말장난")
    mine.write("Gulls", "갈매기가 다툰다.")
    theirs.write("Flour", "밀가루가 떠 있다.")
    theirs.write("Oil costs", "기름은 한 통에 50크라운이야.")
    saved = theirs.save()
    theirs.write("A rusted", "녹슨 자전거.")
    note = {"side": "translation", "kind": "suspect", "quote": "기름은", "comment": "어색함"}
    note["block"] = row_with(version, "Oil costs").key
    owner.post(reverse("add_note", args=[saved.pk]), note)
    answered = reverse("respond", args=[saved.pk, translation.notes.last().pk])
    assert owner.post(answered, {"action": "resolve"}).status_code == 302
    before = english_on(addresses("sign_off", saved.pk), owner)
    approve(owner, saved)
    owner.post(reverse("deliver", args=[saved.pk]), {"recipient": "배급사"})
    pages = [
        *addresses("version", version.pk),
        *addresses("version export sign_off exchange", saved.pk),
        *addresses("compare history", translation.pk),
        *addresses("search", translation.pk, query={"q": "밀가루", "replacing": "on"}),
        *addresses("line line_history", translation.pk, flour),
        *addresses("work", work.pk),
    ]

    assert mine.copy.conflicts and saved.approval.deliveries.exists()
    assert before | english_on(pages, owner, "The translator reviewer") == {}
    assert english_on(addresses("home"), reviewer, "The reviewer") == {}
    assert "지난 방문 이후" in speaking(reviewer, "ko").get(reverse("home")).text


def test_a_new_drafts_pages_show_no_english(version, work, visit):
    cut = "Gulls quarrel over an empty net."
    key = row_with(version, cut).key
    put_query(version.translation, "director", key, "맞습니까?", about_contract=True)
    draft = new_draft(work, rewritten(cut, "", "warm air", "empty air"))
    owner = visit("owner")
    before = [*addresses("work", work.pk), *addresses("draft_changes", draft.pk)]
    behind = english_on(before, owner, draft.file_name)
    child = catch_up(version)
    pages = [
        *addresses("run", child.runs.get().pk),
        *addresses("version", child.pk),
        *addresses("compare desk", version.translation_id),
    ]

    assert behind | english_on(pages, owner) == {}
    run, *_, desk = (speaking(owner, "en").get(address).text for address in pages)
    assert "Bringing v1 up to draft 2, as v2" in run
    assert "The line was cut by draft 2." in desk and "Correct the contract" not in desk


def test_importing_shows_no_english(db, visit):
    source = uploads.receive(accounts.owner(), "원고.fountain", importing.VI.encode())
    work = import_script(importing.VI, "원고.fountain")
    upload = importing.uploaded(work, importing.KO.replace(importing.SPEECH, ""), "번역.fountain")
    pairings.start(upload)
    pages = [
        *addresses("preview", source.pk),
        *addresses("preview pairing pairing_summary", upload.pk),
        *addresses("work", work.pk),
    ]

    assert pairings.paired(upload).pairing.questions
    assert english_on(pages, visit("owner"), importing.VI + importing.KO) == {}


def test_a_forms_error_names_its_field_in_the_viewers_language(work, visit):
    owner, json = speaking(visit("owner"), "ko"), {"accept": "application/json"}

    refused = owner.post(reverse("invite", args=[work.pk]), {"role": "reviewer"}, headers=json)

    assert refused.json()["error"].startswith("이름: ")


def test_an_error_is_translated_but_what_is_stored_stays_english(version, work, visit):
    producer, translation = speaking(visit("producer", work), "ko"), version.translation
    url, json = reverse("add_lock", args=[translation.pk]), {"accept": "application/json"}

    refused = producer.post(url, {"kind": "term", "source": "Flour"}, headers=json)
    producer.post(url, {"kind": "term", "source": "Flour", "target": "밀가루"})

    assert refused.json() == {"error": "“Flour”의 표기가 필요합니다."}
    assert translation.decisions.first().text == "Approved “Flour” as “밀가루”."
    history = producer.get(reverse("history", args=[translation.pk])).text
    assert "“Flour” → “밀가루” 표기를 승인했습니다." in history


def test_vietnamese_pages_keep_numbers_and_form_values_as_programs_read_them(work, standin, visit):
    version, owner = standard(work).version, visit("owner")

    def values(code):
        report = speaking(owner, code).get(reverse("report", args=[version.pk])).text
        contract = owner.get(reverse("contract", args=[version.draft_id, 1])).text
        return re.findall(r'(?: c?[xy]| width|<option value)="([^"]*)"', report + contract)

    assert values("vi") == values("en")
    assert "calm" in values("vi") and any("." in value for value in values("vi"))


@pytest.mark.parametrize(
    ("code", "title"), [("ko", "작가에게 물을 것"), ("vi", "Câu hỏi cho biên kịch")]
)
def test_the_reports_pdf_is_in_the_viewers_language(version, visit, code, title):
    url = reverse("download_report", args=[version.pk])
    pdf = speaking(visit("owner"), code).get(url, {"file": "pdf"}).content

    assert title in pypdfium2.PdfDocument(pdf)[0].get_textpage().get_text_range()
