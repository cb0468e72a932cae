"""Who gets in, and what each role may do once in."""

from copy import deepcopy
from datetime import timedelta

import pytest
from django.db import transaction
from django.test import Client
from django.urls import reverse
from django.utils import timezone

from agents.evaluation.backtest.starting import start_backtest
from agents.evaluation.records import Setup
from agents.models import Call
from agents.pipeline.questions import ask_note
from studio import accounts
from studio.models import SignInLink
from studio.urls import socket_patterns, urlpatterns
from tests.drafts.kit import new_draft
from tests.pages.test_socket import connects, socket
from tests.studio_kit import SCRIPT, import_script, member, model_note, person_note, translate
from translation.services import signoff, uploads

OWNER = {"owner"}
DECIDERS = OWNER | {"producer"}
WORKERS = DECIDERS | {"translator"}
MEMBERS = WORKERS | {"reviewer"}
NON_MEMBERS = {"outsider", "removed"}
SIGNED_IN = MEMBERS | NON_MEMBERS
ANYONE = SIGNED_IN | {"stranger"}

RULES = {
    "home": ("get", None, SIGNED_IN),
    "settings": ("get", None, OWNER),
    "sample": ("post", None, OWNER),
    "signed_out": ("get", None, ANYONE),
    "health": ("get", None, ANYONE),
    "sign_in": ("get", "token", ANYONE),
    "sign_out": ("post", None, SIGNED_IN),
    "password": ("get", None, SIGNED_IN),
    "upload": ("post", None, OWNER),
    "preview": ("get", "upload", OWNER),
    **dict.fromkeys(["upload_language", "correct", "accept", "discard"], ("post", "upload", OWNER)),
    "work": ("get", "work", MEMBERS),
    "translate": ("post", "work", WORKERS),
    "upload_to_work": ("post", "work", WORKERS),
    "invite": ("post", "work", OWNER),
    **dict.fromkeys(["renew_link", "revoke_link", "remove_member"], ("post", "membership", OWNER)),
    "original": ("get", "draft", WORKERS),
    "delete_work": ("post", "work", OWNER),
    "export_work": ("get", "work", OWNER),
    "import_work": ("post", None, OWNER),
    "master_glossary": ("get", None, SIGNED_IN),
    **dict.fromkeys(["desk", "history", "compare"], ("get", "translation", MEMBERS)),
    **dict.fromkeys(
        ["decide", "brief", "explain", "add_rule", "import_glossary"],
        ("post", "translation", DECIDERS),
    ),
    "glossary": ("get", "translation", WORKERS),
    "add_lock": ("post", "translation", WORKERS),
    "lock": ("get", "lock", MEMBERS),
    "edit_lock": ("post", "lock", DECIDERS),
    "suggest": ("post", "lock", WORKERS),
    "decide_rule": ("post", "rule", DECIDERS),
    "finding": ("post", "finding", WORKERS),
    "stuck": ("get", "step", WORKERS),
    "version": ("get", "version", MEMBERS),
    **dict.fromkeys(
        ["revise", "lock_change", "run_gates", "make_current"], ("post", "version", WORKERS)
    ),
    **dict.fromkeys(["gaps", "export", "download"], ("get", "version", WORKERS)),
    "add_note": ("post", "version", MEMBERS),
    "respond": ("post", "note", MEMBERS),
    "run": ("get", "run", MEMBERS),
    **dict.fromkeys(["cancel", "resume", "go_on"], ("post", "run", WORKERS)),
    "answer": ("post", "call", WORKERS),
    "approve": ("post", "run", DECIDERS),
    "repeat_pilot": ("post", "run", WORKERS),
    "calls": ("get", "run", WORKERS),
    "call": ("get", "call", WORKERS),
    "contracts": ("get", "draft", MEMBERS),
    "contract": ("get", "scene", MEMBERS),
    "correct_contract": ("post", "scene", WORKERS),
    "audience": ("post", "translation", DECIDERS),
    "answer_query": ("post", "query", DECIDERS),
    "decide_precedent": ("post", "precedent", DECIDERS),
    "report": ("get", "version", MEMBERS),
    "download_report": ("get", "version", WORKERS),
    **dict.fromkeys(["confirm_corrections", "reaudit"], ("post", "version", WORKERS)),
    "run_stages": ("post", "version", WORKERS),
    "set_language": ("post", None, ANYONE),
    **dict.fromkeys(["current", "search"], ("get", "translation", MEMBERS)),
    **dict.fromkeys(["line", "line_history"], ("get", "line", MEMBERS)),
    **dict.fromkeys(["write_line", "reshape_line", "restore_line"], ("post", "line", WORKERS)),
    **dict.fromkeys(
        ["copy", "settle_conflict", "replace", "choose", "mark_scene", "comment_language"],
        ("post", "translation", WORKERS),
    ),
    "note": ("get", "lone note", MEMBERS),
    "sign_off": ("get", "version", MEMBERS),
    **dict.fromkeys(["approve_version", "deliver"], ("post", "version", DECIDERS)),
    "delivery": ("get", "delivery", WORKERS),
    **dict.fromkeys(["ask_literal", "ask_note"], ("post", "version", MEMBERS)),
    **dict.fromkeys(["ask_alternatives", "exchange_return"], ("post", "version", WORKERS)),
    "asked": ("get", "question", MEMBERS),
    **dict.fromkeys(["exchange", "exchange_download"], ("get", "version", WORKERS)),
    "accept_draft": ("post", "own draft", WORKERS),
    "unrelated_draft": ("get", "own draft", WORKERS),
    "draft_changes": ("get", "second draft", MEMBERS),
    **dict.fromkeys(["pairing", "pairing_summary"], ("get", "own translation", WORKERS)),
    **dict.fromkeys(
        ["start_pairing", "fix_pairing", "import_translation"], ("post", "own translation", WORKERS)
    ),
    "translate_changes": ("post", "translation", WORKERS),
    "start_leak": ("post", "translation", WORKERS),
    "evaluations": ("get", "translation", MEMBERS),
    "evaluation": ("get", "evaluation", MEMBERS),
    "download_evaluation": ("get", "evaluation", WORKERS),
    "start_backtest": ("post", "translation", WORKERS),
    "start_versus": ("post", "translation", WORKERS),
    **dict.fromkeys(["begin_turn", "vote", "end_turn"], ("post", "evaluation", MEMBERS)),
    "ballot": ("get", "evaluation", MEMBERS),
    "download_baseline": ("get", "evaluation", WORKERS),
}


SOCKET_RULES = {"ws/works/<int:pk>/": MEMBERS, "": set()}


def test_every_route_and_socket_has_a_rule():
    assert sorted(pattern.name for pattern in urlpatterns) == sorted(RULES)
    assert [str(each.pattern) for each in socket_patterns] == list(SOCKET_RULES)


def arriving(who, work, visit):
    """An outsider is a member of another work. One who was removed is that too, and signed in."""
    if who == "stranger":
        return Client()
    if who not in NON_MEMBERS:
        return visit(who, work)
    client = visit("producer", import_script("INT. HALL - DAY\n\nShe waits at the door."))
    if who == "removed":
        accounts.remove(accounts.invite(work, "The producer", "producer"))
    return client


@pytest.mark.django_db(transaction=True)
def test_each_socket_admits_only_the_roles_in_its_rule(work, visit):
    admitted = {route: set() for route in SOCKET_RULES}
    # Non-members come first, since they bear the producer's name.
    for who in [*NON_MEMBERS, "stranger", *MEMBERS]:
        client = arriving(who, work, visit)
        for route in SOCKET_RULES:
            if connects(socket(work, client, path="/" + route.replace("<int:pk>", str(work.pk)))):
                admitted[route].add(who)

    assert admitted == SOCKET_RULES


@pytest.mark.parametrize("who", sorted(ANYONE))
def test_each_route_admits_only_the_roles_in_its_rule(version, work, visit, who):
    guest = accounts.invite(work, "A guest", "reviewer")
    owner, note = accounts.owner(), model_note(version, "Gulls")
    approval = signoff.approve_version(version, owner, {})
    arguments = {
        None: [],
        "token": [accounts.new_link(guest.person).split("/")[2]],
        "upload": [uploads.receive(accounts.owner(), "a.fountain", SCRIPT.encode()).pk],
        "work": [work.pk],
        "membership": [guest.pk],
        "draft": [version.draft_id],
        "translation": [version.translation_id],
        "version": [version.pk],
        "note": [version.pk, model_note(version, "Flour").pk],
        "run": [version.runs.get().pk],
        "lock": [version.translation.locks.first().pk],
        "rule": [version.translation.rules.create(data={"type": "forbidden", "text": "x"}).pk],
        "finding": [version.pk, version.examinations.get().findings.create(message="Odd.").pk],
        "scene": [version.draft_id, 1],
        "query": [version.translation.queries.create(key=1, question="Who?").pk],
        "precedent": [version.translation.precedents.create(text="Be brief.", scenes=2).pk],
        "step": [Call.objects.first().step_id],
        "call": [Call.objects.first().pk],
        "line": [version.translation_id, 2],
        "lone note": [note.pk],
        "delivery": [signoff.record_delivery(approval, owner, "Crew", "a.zip", b"").pk],
        "question": [ask_note(version, note, version.translation.language, owner).pk],
        "evaluation": [start_backtest(version, Setup()).pk],
        "second draft": [new_draft(work, SCRIPT.replace("warm", "cold")).pk],
    }
    # Someone who sent a file, and whose role has changed since, must lose it too.
    sender = owner if who not in MEMBERS - OWNER else member(work, who)
    if who == "removed":
        sender = member(work, "producer")
    for purpose in ("draft", "translation"):
        sent = uploads.receive(sender, "a.fountain", SCRIPT.encode(), work=work, purpose=purpose)
        arguments[f"own {purpose}"] = [sent.pk]
    cookies = arriving(who, work, visit).cookies

    def answer(method, name):
        client = Client()
        client.cookies = deepcopy(cookies)
        with transaction.atomic():
            response = getattr(client, method)(reverse(name, args=arguments[RULES[name][1]]))
            transaction.set_rollback(True)
        return response

    def admits(response):
        to_sign_in = response.get("Location", "").startswith("/sign-in/?next")
        return response.status_code not in (403, 404, 405) and not to_sign_in

    wrong = []
    for name, (method, subject, roles) in RULES.items():
        if who in roles:
            wrong += [f"{name} refuses"] * (not admits(answer(method, name)))
            continue
        for response in (answer("get", name), answer("post", name)):
            wrong += [f"{name} admits"] * admits(response)
            if who not in MEMBERS:
                # To a non-member, a work does not exist.
                tells = b"Lantern" in response.content or (subject and response.status_code == 403)
                wrong += [f"{name} tells of the work"] * bool(tells)

    assert wrong == []


def test_the_home_page_lists_only_ones_own_works(work, visit):
    import_script("Title: Other Secret\n\nINT. HALL - DAY\n\nShe waits at the door.")

    page = visit("reviewer", work).get("/").text

    assert "The Lantern Keeper" in page and "Other Secret" not in page


def test_a_reviewer_replies_to_any_note_but_closes_only_their_own(version, work, visit):
    reviewer = visit("reviewer", work)
    own, other = person_note(version, "Flour", role="reviewer"), model_note(version, "Gulls")

    def status(note, action):
        url = reverse("respond", args=[version.pk, note.pk])
        return reviewer.post(url, {"action": action, "text": "Yes."}).status_code

    assert [status(other, "reply"), status(other, "dismiss"), status(own, "resolve")] == [
        302,
        403,
        302,
    ]


def test_a_lock_or_note_of_another_translation_cannot_be_reached(version, work, visit):
    foreign = translate(import_script(SCRIPT)).version
    lock, note = foreign.translation.locks.first(), model_note(foreign, "Flour")
    producer = visit("producer", work)

    decision = {"lock": lock.pk, "decision": "reject"}
    assert (
        producer.post(reverse("decide", args=[version.translation_id]), decision).status_code == 400
    )
    url = reverse("respond", args=[version.pk, note.pk])
    assert producer.post(url, {"action": "dismiss"}).status_code == 404


def test_the_owners_link_works_once_and_a_new_one_replaces_it(db):
    stale, link = accounts.new_link(accounts.owner()), accounts.new_link(accounts.owner())
    owner = Client()

    assert Client().get(stale).status_code == 403
    assert link.split("/")[2] not in SignInLink.objects.get().digest
    assert owner.get(link).url == "/"
    assert owner.get("/settings/").status_code == 200
    assert Client().get(link).status_code == 403


def test_an_invitation_survives_a_link_preview_but_not_its_expiry(work):
    person = member(work, "translator")
    link, client = accounts.new_link(person), Client()
    client.get(link)
    assert client.get("/").status_code == 302
    client.post(link)
    assert client.get("/").status_code == 200

    late = accounts.new_link(person)
    SignInLink.objects.update(expires_at=timezone.now() - timedelta(seconds=1))
    assert Client().post(late).status_code == 403


def test_nobody_can_be_invited_as_owner(work, visit):
    owner, url = visit("owner"), reverse("invite", args=[work.pk])

    assert owner.post(url, {"name": "Someone", "role": "owner"}).status_code == 400
    owner.post(url, {"name": "Owner", "role": "reviewer"})

    assert not work.memberships.get().person.is_superuser


def test_forged_posts_and_foreign_hosts_are_refused(db):
    client = Client(enforce_csrf_checks=True)
    client.force_login(accounts.owner())
    token = {"csrfmiddlewaretoken": str(client.get("/").context["csrf_token"])}

    assert client.post("/sample/").status_code == 403
    assert (
        client.post("/sample/", token, headers={"origin": "http://localhost:9"}).status_code == 403
    )
    assert client.get("/", headers={"host": "elsewhere.example"}).status_code == 400
    assert client.post("/sample/", token).status_code == 302


def test_pages_carry_a_strict_policy(visit):
    policy = visit("owner").get("/")["Content-Security-Policy"]

    assert policy.startswith("default-src 'none'")
    assert "unsafe" not in policy and "*" not in policy
