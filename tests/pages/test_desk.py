import re

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import reverse

from tests.studio_kit import SCRIPT, import_script, lock, rewording, row_with, translate
from translation.formats.glossary import read_glossary
from translation.models import Work
from translation.services.works import translation_into


def test_the_desk_shows_what_waits_with_conflicts_losses_and_cautions(version, work, visit):
    korean = version.translation
    lock(korean, "name", "stranger", "하나")
    lock(korean, "term", "dinghy", "하나")
    lock(korean, "term", "Otto", "오또")

    page = visit("producer", work).get(reverse("desk", args=[korean.pk])).text

    assert "10 locks to decide" in page
    assert "“하나” is also an ordinary word" in page
    assert "“stranger” and “dinghy” all become “하나”" in page
    assert re.search("Conflict:.*“OTTO” is locked as", page)
    assert "Approved “dinghy” as “하나”." in page


def test_a_locks_page_shows_every_occurrence_and_takes_exceptions(version, work, visit):
    lantern = version.translation.locks.get(source="lantern")
    producer, line = visit("producer", work), row_with(version, "gutters")

    page = producer.get(reverse("lock", args=[lantern.pk])).text
    form = {"target": "등불", "variants": "등 | 불빛", "except": [line.key, 99999]}
    producer.post(reverse("edit_lock", args=[lantern.pk]), form)

    assert page.count("<strong>lantern</strong>") == 3 and line.target.text in page
    lantern.refresh_from_db()
    assert (lantern.status, lantern.variants, lantern.exceptions) == (
        "approved",
        ["등", "불빛"],
        [line.key],
    )


@pytest.mark.parametrize("ending", ["csv", "xlsx"])
def test_a_glossary_goes_out_and_into_another_work(work, visit, ending):
    korean, other = translation_into(work, "ko"), translation_into(import_script(SCRIPT), "ko")
    for fields in (("name", "MARA", "마라"), ("term", "=1+1", "@둘"), ("forbidden", "", "오빠")):
        lock(korean, *fields)
    owner = visit("owner")

    data = owner.get(reverse("glossary", args=[korean.pk]), {"file": ending}).content
    file = SimpleUploadedFile(f"g.{ending}", data)
    owner.post(reverse("import_glossary", args=[other.pk]), {"file": file})

    assert len(read_glossary(data)) == 3
    fields = ("kind", "source", "target", "status")
    assert list(other.locks.values_list(*fields)) == list(korean.locks.values_list(*fields))


def test_an_unknown_rule_is_refused_before_anything_is_spent(version, work, visit, standin):
    producer, url = visit("producer", work), reverse("add_rule", args=[version.translation_id])

    for rule in ('[{"type": "rhymes"}]', '{"type": "forbidden", "text": "x", "where": 1}', "[{"):
        assert producer.post(url, {"rule": rule}).status_code == 400

    assert not version.translation.rules.exists() and standin.seen == []


def test_the_master_glossary_shows_only_ones_own_works(work, visit):
    lock(translation_into(work, "ko"), "term", "lantern", "등불")
    secret = import_script(SCRIPT)
    lock(translation_into(secret, "ko"), "term", "dinghy", "쪽배")

    page = visit("translator", work).get(reverse("master_glossary")).text

    assert "등불" in page and "쪽배" not in page


def test_a_finding_is_highlighted_until_it_is_waived(work, standin, visit):
    standin.script("translator", rewording("Flour", "밀가루가 날린다."))
    version = translate(work).version
    lock(version.translation, "forbidden", target="밀가루")
    translator, reader = visit("translator", work), reverse("version", args=[version.pk])
    assert "Run the gates again" in translator.get(reader).text

    page = translator.post(reverse("run_gates", args=[version.pk]), follow=True).text
    finding = re.search(
        r'<mark class="[^"]*gate-block[^"]*" data-notes="[\d ]*f(\d+)">밀가루', page
    )[1]
    waiver = {"action": "waive", "reason": "It is a bakery."}
    page = translator.post(reverse("finding", args=[version.pk, finding]), waiver, follow=True).text

    assert "waived this: It is a bakery." in page and "1 waived" in page
    assert not re.search('<mark class="[^"]*gate-block', page)


def test_deleting_a_work_asks_for_its_title(version, work, visit):
    owner, url = visit("owner"), reverse("delete_work", args=[work.pk])

    assert owner.post(url, {"title": "yes"}).status_code == 400
    assert Work.objects.exists()
    owner.post(url, {"title": "the lantern keeper"})

    assert not Work.objects.exists()
