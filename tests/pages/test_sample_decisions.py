"""Decisions on the sample's real Korean, where names are short and words recur."""

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import reverse

from review.services.amendments import apply_locks, pending_lock_change
from studio import accounts
from studio.sample import create_sample
from tests.studio_kit import lock, member, row_with
from translation.errors import BadInput
from translation.screenplay.corrections import join_next
from translation.screenplay.locked import Term, TermKind
from translation.services import locks, rules, uploads
from translation.services.gating import examine
from translation.services.standards import Standards
from translation.services.versions import version_rows


@pytest.fixture
def sample(db):
    return create_sample()


def relock(version, source, target):
    locks.approve(version.translation.locks.get(source=source), target, accounts.owner())


def test_a_short_name_that_stands_for_a_pronoun_is_never_left_in_silence(sample):
    relock(sample, "LAN", "수아")
    change = pending_lock_change(sample)
    left = [
        row.key for row in change.after if any(s in row.target.text for s in ("란의", "란에게"))
    ]
    assert left and set(left) <= set(change.unfixed)


def test_a_suggestion_makes_no_word_wrong(sample):
    relock(sample, "ÔNG TƯ", "뜨 영감")
    translator = member(sample.translation.work, "translator")
    locks.suggest(sample.translation.locks.get(source="ÔNG TƯ"), "할아버지", translator)

    results = examine(version_rows(sample), Standards.of(sample.translation)).results

    assert [result.name for result in results if result.status == "failed"] == []
    assert pending_lock_change(sample).affected == 0


def test_a_deleted_lock_comes_back_when_it_is_proposed_or_added_again(sample):
    korean = sample.translation
    for source in ("kẻng", "CHỢ"):
        locks.delete(korean.locks.get(source=source), accounts.owner())

    proposer = member(korean.work, "translator")
    proposed = locks.add(korean, Term(TermKind.TERM, "kẻng", "징"), proposer, decides=False)
    lock(korean, "term", "CHỢ", "장터")

    assert (proposed.status, proposed.target) == ("pending", "징")
    assert "장터" in row_with(apply_locks(sample, accounts.owner()), "CHỢ").target.text


def test_every_page_says_when_the_gates_are_out_of_date(sample, visit):
    client = visit("owner")
    urls = [
        reverse("home"),
        *(reverse(n, args=[sample.pk]) for n in ("version", "export", "report")),
    ]
    assert not any("rules have changed since" in client.get(url).text for url in urls)
    rules.add_rules(sample.translation, [{"type": "forbidden", "text": "아빠"}], None)
    assert all("rules have changed since" in client.get(url).text for url in urls)


def test_a_rule_for_nobody_is_refused(sample):
    with pytest.raises(BadInput, match="NOBODY"):
        rule = {"type": "speech_level", "speaker": "NOBODY", "level": "polite"}
        rules.add_rules(sample.translation, [rule], None)


def test_the_preview_of_a_lock_change_shows_conflicts_and_an_earlier_result(sample, visit):
    relock(sample, "ÔNG TƯ", "민준")
    client, url = visit("owner"), reverse("lock_change", args=[sample.pk])
    assert "“NHÀ ÔNG TƯ” is “뜨 영감의 집”" in client.get(url).text
    made = apply_locks(sample, accounts.owner())
    page = client.get(url).text
    assert reverse("version", args=[made.pk]) in page and "Make the new version" not in page


def test_a_glossary_that_comes_back_approves_only_what_was_edited(sample, visit):
    client, korean = visit("owner"), sample.translation

    def send(data):
        file = SimpleUploadedFile("g.csv", data)
        return client.post(reverse("import_glossary", args=[korean.pk]), {"file": file})

    exported = client.get(reverse("glossary", args=[korean.pk]), {"file": "csv"}).content
    send(exported.replace("쇠종".encode(), "징".encode()))

    assert [(each.source, each.target) for each in korean.locks.filter(status="approved")] == [
        ("kẻng", "징")
    ]
    assert "as both" in send("source,target\nhòa,가\nhoà,나\n".encode()).text
    assert "no entries" in send(b"source,target\n").text


def test_the_intake_checks_follow_a_correction(db):
    text = "".join(f"INT. ROOM - DAY #{n}#\n\nShe waits.\n\n" for n in (1, 2, 3))
    upload = uploads.receive(accounts.owner(), "a.fountain", text.encode())
    assert "failed" not in [check.status for check in uploads.script_of(upload).checks]
    uploads.correct(upload, 0, lambda blocks: join_next(blocks, 1))
    upload.refresh_from_db()
    assert "failed" in [check.status for check in uploads.script_of(upload).checks]
