import threading

import pytest
from asgiref.sync import async_to_sync, sync_to_async
from channels.testing import HttpCommunicator, WebsocketCommunicator

from studio import accounts
from studio.asgi import application
from tests.studio_kit import SCRIPT, import_script
from translation.signals import announce, work_changed

pytestmark = pytest.mark.django_db(transaction=True)


def socket(work, client, origin="http://localhost:8000", host="localhost:8000", path=""):
    cookie = f"stet_session={client.session.session_key}" if client else ""
    headers = {"host": host, "origin": origin, "cookie": cookie}
    encoded = [(name.encode(), value.encode()) for name, value in headers.items() if value]
    return lambda: WebsocketCommunicator(application, path or f"/ws/works/{work.pk}/", encoded)


@async_to_sync
async def connects(make_socket):
    communicator = make_socket()
    connected, _ = await communicator.connect(timeout=10)
    await communicator.disconnect()
    return connected


def test_a_socket_needs_a_member_on_one_of_our_own_pages(work, visit):
    reviewer = visit("reviewer", work)

    assert connects(socket(work, reviewer))
    assert not connects(socket(work, None))
    assert not connects(socket(work, visit("producer", import_script(SCRIPT))))
    assert not connects(socket(work, reviewer, origin="http://localhost:9999"))
    assert not connects(socket(work, reviewer, origin=""))
    assert not connects(socket(work, reviewer, "http://elsewhere.example", "elsewhere.example"))


def test_a_change_on_a_worker_thread_reaches_the_page_until_the_member_is_removed(work, visit):
    make_socket = socket(work, visit("reviewer", work))
    membership = work.memberships.get()

    @async_to_sync
    async def listen():
        communicator = make_socket()
        await communicator.connect(timeout=10)
        threading.Thread(target=lambda: work_changed.send(None, work_id=work.pk)).start()
        event = await communicator.receive_json_from(timeout=10)
        await sync_to_async(accounts.remove)(membership)
        return event, (await communicator.receive_output(timeout=10))["type"]

    assert listen() == ({"event": "changed"}, "websocket.close")


def test_a_reader_is_not_told_of_what_stays_within_another_translation(work, visit):
    client = visit("reviewer", work)
    reader = socket(work, client, path=f"/ws/works/{work.pk}/?translation=7")
    overview = socket(work, client)

    @async_to_sync
    async def told(within):
        pages = reader(), overview()
        for page in pages:
            await page.connect(timeout=10)
        await sync_to_async(announce)(work.pk, within)
        await pages[1].receive_json_from(timeout=10)
        silent = await pages[0].receive_nothing(timeout=2)
        for page in pages:
            await page.disconnect()
        return not silent

    assert [told(7), told(None), told(8)] == [True, True, False]


def test_an_oversized_upload_is_refused_before_its_body_is_read():
    @async_to_sync
    async def post():
        headers = [(b"content-length", str(60 << 20).encode())]
        return await HttpCommunicator(
            application, "POST", "/uploads/", headers=headers
        ).get_response()

    response = post()

    assert (response["status"], b"50 MB" in response["body"]) == (413, True)


@pytest.mark.parametrize("ending", ["signing out", "a new password"])
def test_a_socket_closes_when_its_session_ends_and_others_stay(work, visit, ending):
    ended, kept = visit("reviewer", work), visit("reviewer", work)
    other = kept if ending == "signing out" else visit("producer", work)
    sockets = [socket(work, ended), socket(work, other)]

    def end():
        if ending == "signing out":
            ended.post("/sign-out/")
        else:
            kept.post("/password/", dict.fromkeys(["password", "again"], "a quite new phrase"))

    @async_to_sync
    async def listen():
        closing, staying = (make() for make in sockets)
        assert (await closing.connect(timeout=10))[0] and (await staying.connect(timeout=10))[0]
        await sync_to_async(end)()
        last_word = await closing.receive_output(timeout=10)
        await sync_to_async(work_changed.send)(None, work_id=work.pk)
        return last_word, await staying.receive_json_from(timeout=10)

    assert listen() == ({"type": "websocket.close", "code": 4403}, {"event": "changed"})
