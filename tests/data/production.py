"""A work that has been through all but evaluations, and whose last revision has not begun.

It uses only what commit 8d884b3 has, because that commit made the first fixture with it.
"""

from importlib.resources import files

from django.utils import timezone

from agents.models import Call
from agents.pipeline import errands, questions
from agents.pipeline.asked_line import AskedLine
from agents.pipeline.plans import start_revision
from review.services import precedents
from review.services.notes import respond
from studio import accounts
from studio.models import LastVisit
from tests import judging_kit, studio_kit
from tests.drafts.kit import catch_up, new_draft
from tests.workbench.kit import Editor
from translation.languages import get_language
from translation.models import Translation
from translation.screenplay.scenes import scenes_of
from translation.services import gating, locks, pairings, queries, rules, signoff, uploads
from translation.services.versions import version_rows
from translation.services.works import translation_into

SOURCE, KOREAN = (
    (files("studio.sample") / f"{code}.fountain").read_text("utf-8") for code in ("vi", "ko")
)
NOTE, REPLY, EDIT = "Nghe cứng quá.", "조금 더 부드럽게 할게요.", "아직 한 사람이 안 건넜다."
PARCEL = bytes(range(256))


def _opening(text):
    """The sample's first four scenes."""
    return text[: text.rindex("\n", 0, text.index("#5#"))]


def produce(standin):
    source, english = _opening(SOURCE), get_language("en")
    work = studio_kit.import_script(source, "Vé khứ hồi.fountain")
    producer = studio_kit.member(work, "producer", "Nhà sản xuất")
    translation = translation_into(work, "ko")
    judging_kit.set_brief(work, producer, market="Cinemas in South Korea")
    translation.personas.create(number=1, description="A ferry pilot of sixty.", seated=True)
    rules.add_rules(translation, [{"type": "forbidden", "text": "오빠"}], producer)
    queries.put_query(translation, "translator", judging_kit.key_with(work, "Chờ ai"), "Who?")
    queries.answer_query(translation.queries.get(), "His daughter.", producer)

    standin.script("auditor", judging_kit.finds("Ăn cá đi", "không có đường", once=True))
    judging_kit.standard(work, profile="thorough")
    judging_kit.set_brief(work, producer, reader="vi")
    errands.start_explaining(translation, producer)
    studio_kit.drain()
    for name in translation.locks.filter(source__in=["LAN", "ÔNG TƯ"]):
        locks.approve(name, name.target, producer)
    precedents.offer(translation, "meaning", "Keep a pun's second sense.")
    precedents.decide(translation.precedents.get(), accept=True, person=producer)

    corrected = Translation.objects.get(pk=translation.pk).current
    note = studio_kit.person_note(corrected, "Chờ ai", NOTE)
    respond(corrected, note, "reply", studio_kit.author(work, "reviewer"), REPLY)
    questions.ask_note(corrected, note, english, producer)
    line = AskedLine.of(corrected, producer, judging_kit.key_with(work, "Chờ ai"))
    questions.ask_alternatives(line, english, producer)
    revised = studio_kit.revise(corrected)

    editor = Editor(revised, "번역가")
    editor.write("Có ai đâu", "아무도 없는데 30번이나 쳐요.")
    edited = editor.save()
    findings = [found for found, _ in gating.gate_report(edited).findings]
    gating.waive(translation, findings[:1], "He counts the strokes.", producer)
    scene = scenes_of(version_rows(edited))[0]
    signoff.mark_scene(editor.translation, editor.person, scene.key, scene.digest)
    approval = signoff.approve_version(edited, producer, {}, "Good to shoot.")
    signoff.record_delivery(approval, producer, "The crew", "delivery.zip", PARCEL)

    new_draft(work, source.replace("một người khách", "hai người khách"))
    latest = catch_up(edited)
    editor.write("Chưa bán được", EDIT)
    elsewhere = _opening(KOREAN).encode()
    pairings.start(
        uploads.receive(
            accounts.owner(), "ko.fountain", elsewhere, work=work, purpose="translation"
        )
    )
    Call.objects.filter(step__run__translation=translation).first().waste.create(
        cost="0.000123", cause="The stream was cut."
    )
    LastVisit.objects.create(person=producer, translation=translation, at=timezone.now())

    studio_kit.person_note(latest, "Ổng không nói", "Left for the unfinished revision.")
    start_revision(latest, editor.person)
    return work
