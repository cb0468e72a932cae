"""Invitations, passwords and the limit on guessing them."""

import re
from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta
from io import StringIO
from unicodedata import normalize

import pytest
from django.conf import global_settings
from django.core.management import call_command
from django.db import connection
from django.db.models import F
from django.test import Client
from django.urls import reverse

from studio import accounts, passwords, throttle
from studio.models import Guess, SignInLink
from tests.studio_kit import SCRIPT, import_script, member

NAME, SECRET, OTHER = "Đỗ Thị Huế", "đèn biển 등대지기", "a quite new phrase"


def link_in(response):
    found = re.search(r"/sign-in/[\w-]{20,}/", response.text)
    return found and found[0]


def twice(password, **more):
    return {"password": password, "again": password, **more}


def sign_in(name=NAME, password=SECRET, client=None, address="127.0.0.1", query=""):
    form = {"name": name, "password": password}
    return (client or Client()).post(f"/sign-in/{query}", form, REMOTE_ADDR=address)


def is_in(client):
    return client.get("/").status_code == 200


def invite(owner, work, name=NAME, **more):
    return owner.post(reverse("invite", args=[work.pk]), {"name": name, "role": "reviewer", **more})


@pytest.fixture
def owner(visit):
    return visit("owner")


@pytest.fixture
def hue(owner, work):
    """The browser of a member who chose a password on accepting her invitation."""
    client = Client()
    assert client.post(link_in(invite(owner, work)), twice(SECRET)).url == "/"
    return client


def test_a_password_is_hashed_as_django_does_by_default(work, settings):
    settings.PASSWORD_HASHERS = global_settings.PASSWORD_HASHERS
    passwords.change(member(work, "reviewer", NAME), SECRET)

    assert accounts.known_as(NAME).password.startswith("pbkdf2_sha256$")
    assert sign_in().status_code == 302


@pytest.mark.parametrize(("chosen", "typed"), [("NFC", "NFD"), ("NFD", "NFC")])
@pytest.mark.parametrize("name", [NAME, "김지호"])
def test_either_unicode_form_is_the_same_name_and_password(owner, work, name, chosen, typed):
    link = link_in(invite(owner, work, normalize(chosen, name)))
    Client().post(link, {"password": normalize(chosen, SECRET), "again": normalize(typed, SECRET)})
    client = Client()

    sign_in(normalize(typed, f" {name.upper()} "), normalize(typed, SECRET), client)

    assert is_in(client)
    assert sign_in(name, SECRET.upper()).status_code == 403


@pytest.mark.parametrize(
    ("form", "said"),
    [
        (twice("short"), "too short"),
        (twice(normalize("NFD", "등대지기야")), "too short"),
        (twice("password123"), "too common"),
        (twice("8302917465012"), "entirely numeric"),
        (twice(normalize("NFD", NAME)), "too similar"),
        (twice("x" * 1001), "at most 1000"),
        ({"password": SECRET, "again": OTHER}, "differ"),
        ({"password": "", "again": SECRET}, "required"),
    ],
)
def test_a_refused_password_does_not_spend_the_invitation(owner, work, form, said):
    link, client = link_in(invite(owner, work)), Client()

    refused = client.post(link, form)

    assert (refused.status_code, said in refused.text, is_in(client)) == (400, True, False)
    assert client.post(link, twice(SECRET)).status_code == 302


def test_a_member_with_no_password_is_let_in_by_link_alone_and_may_choose_one_later(owner, work):
    client = Client()
    client.post(link_in(invite(owner, work)))

    assert [sign_in(password=p).status_code for p in ("", accounts.known_as(NAME).password)] == [
        403,
        403,
    ]
    client.post("/password/", twice(SECRET))
    assert is_in(client) and sign_in().status_code == 302


def test_changing_a_password_needs_the_old_one_and_ends_other_sessions_and_links(hue):
    elsewhere = Client()
    sign_in(client=elsewhere)
    link = accounts.new_link(accounts.known_as(NAME))

    assert hue.post("/password/", twice(OTHER, current="a guess")).status_code == 400
    assert is_in(elsewhere)
    hue.post("/password/", twice(OTHER, current=normalize("NFD", SECRET)))

    assert (is_in(hue), is_in(elsewhere), Client().post(link).status_code) == (True, False, 403)
    assert [sign_in(password=each).status_code for each in (SECRET, OTHER)] == [403, 302]


def test_a_new_link_from_the_owner_replaces_a_forgotten_password(hue, owner, work):
    link = link_in(owner.post(reverse("renew_link", args=[work.memberships.get().pk])))
    assert is_in(hue)

    Client().post(link, twice(OTHER))

    assert not is_in(hue)
    assert [sign_in(password=each).status_code for each in (SECRET, OTHER)] == [403, 302]


def test_the_owners_link_excuses_the_old_password_once_and_not_for_long(db):
    passwords.change(accounts.owner(), SECRET)

    def let_in():
        out, client = StringIO(), Client()
        call_command("sign_in_link", url="http://testserver/", stdout=out)
        client.get(out.getvalue().strip())
        return client

    late = let_in()
    session = late.session
    session["link_used_at"] -= 16 * 60
    session.save()
    assert late.post("/password/", twice(OTHER)).status_code == 400

    prompt = let_in()
    assert [prompt.post("/password/", twice(p)).status_code for p in (OTHER, SECRET)] == [302, 400]
    assert sign_in("Owner", OTHER).status_code == 302


def test_a_member_named_like_the_owner_signs_in_as_themselves(work):
    passwords.change(accounts.owner(), SECRET)
    passwords.change(member(work, "reviewer", "Owner"), OTHER)

    def settings_page(password):
        client = Client()
        sign_in("Owner", password, client)
        return client.get("/settings/").status_code

    assert [settings_page(SECRET), settings_page(OTHER)] == [200, 403]


@pytest.mark.parametrize(
    ("wanted", "reached"),
    [("/works/1/", "/works/1/"), ("//elsewhere.example/", "/"), ("javascript:go()", "/")],
)
def test_signing_in_goes_on_only_to_our_own_pages(hue, wanted, reached):
    assert sign_in(query=f"?next={wanted}").url == reached


def test_guessing_is_stopped_alike_whether_or_not_the_name_exists(hue, work):
    member(work, "translator", "Linked only")

    def answers(name):
        tries = [sign_in(name, "a guess", address=f"127.0.0.{n}") for n in range(2, 9)]
        blank = rf'{name}|(?<=")\w{{64}}(?=")'
        return [(each.status_code, re.sub(blank, "", each.text)) for each in tries]

    real = answers(NAME)

    assert [status for status, _ in real] == [403] * 5 + [429] * 2
    assert real == answers("Nobody at all") == answers("Linked only")
    assert sign_in(normalize("NFD", NAME.upper())).status_code == 429
    assert "Nobody" not in str(list(Guess.objects.values()))


def test_every_wrong_sign_in_costs_one_hash(hue, work, monkeypatch):
    member(work, "translator", "Linked only")
    hasher, hashed = "django.contrib.auth.hashers.MD5PasswordHasher.encode", []
    monkeypatch.setattr(hasher, lambda *arguments: hashed.append(1) or "md5$x$y")

    for count, name in enumerate([NAME, "Nobody at all", "Linked only"], 1):
        sign_in(name, "a guess")
        assert len(hashed) == count


def test_a_stranger_cannot_keep_someone_out(hue):
    hue.post("/sign-out/")
    for number in range(40):
        sign_in(NAME if number < 10 else f"Name {number}", "a guess")

    refused = sign_in()
    assert (refused.status_code, refused["Retry-After"]) == (429, "900")
    assert sign_in(client=hue).status_code == 302
    assert Client().post(accounts.new_link(accounts.known_as(NAME))).status_code == 302
    Guess.objects.update(at=F("at") - throttle.WINDOW)
    assert sign_in().status_code == 302


def test_ones_own_browser_earns_no_more_guesses_at_another_name(hue, work):
    passwords.change(member(work, "producer", "Jiho"), OTHER)
    for _ in range(5):
        sign_in("Jiho", "a guess")

    assert sign_in("Jiho", OTHER, hue).status_code == 429


def test_signing_in_clears_ones_slips_but_not_guesses_at_a_namesake(hue, work):
    def rounds(client):
        tries = ["a guess"] * 4 + [SECRET] + ["a guess"] * 2
        return [sign_in(password=each, client=client).status_code for each in tries][4:]

    assert rounds(Client()) == [302, 403, 403]
    member(work, "producer", NAME.upper())
    assert rounds(Client()) == [302, 403, 429]


def test_one_address_cannot_try_a_password_on_name_after_name(hue):
    statuses = [sign_in(f"Name {number}", address="127.0.0.2").status_code for number in range(31)]

    assert statuses == [403] * 30 + [429]
    assert sign_in(address="127.0.0.3").status_code == 302


def test_guesses_at_the_current_password_are_limited_too(hue):
    statuses = [hue.post("/password/", twice(OTHER, current="x")).status_code for _ in range(6)]

    assert statuses == [400] * 5 + [429]


def test_guesses_sent_at_once_do_not_pass_the_limit(transactional_db):
    def guess(_):
        try:
            return sign_in().status_code
        finally:
            connection.close()

    with ThreadPoolExecutor(12) as pool:
        statuses = list(pool.map(guess, range(24)))

    assert set(statuses) == {403, 429} and statuses.count(403) <= 5


def test_the_owner_sees_an_open_invitation_and_can_revoke_it(owner, work):
    link, page = link_in(invite(owner, work)), reverse("work", args=[work.pk])
    assert "Link open until" in owner.get(page).text

    owner.post(reverse("revoke_link", args=[work.memberships.get().pk]))

    assert Client().post(link, twice(SECRET)).status_code == 403
    assert "no open link" in owner.get(page).text
    invite(owner, work)
    SignInLink.objects.update(expires_at=F("expires_at") - timedelta(days=7))
    assert "no open link" in owner.get(page).text


def test_a_known_name_is_queried_and_its_invitation_gives_no_link(hue, owner):
    second = import_script(SCRIPT.replace("The Lantern Keeper", "Second"))

    asked = invite(owner, second, normalize("NFD", NAME), ask_if_known="")
    assert "The Lantern Keeper" in asked.text and not second.memberships.exists()

    assert not link_in(invite(owner, second)) and not SignInLink.objects.exists()
    assert hue.get(reverse("work", args=[second.pk])).status_code == 200


@pytest.mark.parametrize("released", [False, True])
def test_removal_takes_back_the_link_that_would_open_the_persons_other_works(owner, work, released):
    second = import_script(SCRIPT)
    member(work, "producer", NAME)
    link = link_in(invite(owner, second))
    if released:
        SignInLink.objects.update(membership=None)

    accounts.remove(second.memberships.get())

    assert Client().post(link).status_code == 403


def test_someone_removed_from_their_last_work_does_not_return_with_a_namesake(hue, owner, work):
    second = import_script(SCRIPT)
    invite(owner, second)
    accounts.remove(second.memberships.get())
    assert is_in(hue)

    accounts.remove(work.memberships.get())

    assert link_in(invite(owner, work))
    assert not is_in(hue) and sign_in().status_code == 403
