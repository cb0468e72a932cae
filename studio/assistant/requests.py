"""The manual engine's requests and answers, by which an assistant is the engine."""

import json
import time
from typing import Annotated, Any

from pydantic import Field

from agents.engines.base import EFFORTS
from agents.engines.manual import FRESH_CHAT
from agents.models import Call, Run
from agents.pipeline import manual
from studio.assistant.arguments import stored
from studio.assistant.paging import Start, page
from studio.assistant.states import State, is_ours, overall, run_states
from translation.errors import BadInput

LONGEST_WAIT_SECONDS = 50
"""Clients commonly give up on a tool after a minute."""
_POLL_SECONDS = 0.1


def list_requests(
    run_id: Annotated[int | None, Field(description="Only this run and its correction.")] = None,
    wait_seconds: Annotated[
        float,
        Field(ge=0, le=LONGEST_WAIT_SECONDS, description="How long to wait while it is working."),
    ] = 20,
    start: Start = 0,
) -> dict[str, Any]:
    """List the requests that wait for a reply, without their text, and say where each run stands.

    `state` is one of:
    - waiting_for_replies: answer the requests. They do not depend on each other.
    - working: the studio is preparing the next ones. Call this again.
    - waiting_for_producer: only a person can go on. Tell the user each run's `advice`.
    - finished: nothing is left to answer. A run's `advice` says if files are still to be written.
    """
    if run_id is not None and not is_ours(run := stored(Run, run_id, "run")):
        raise BadInput(f"Run {run_id} is on the {run.engine} engine, so it has nothing to answer.")
    deadline = time.monotonic() + wait_seconds
    while overall(runs := run_states(run_id)) is State.WORKING and time.monotonic() < deadline:
        time.sleep(_POLL_SECONDS)
    # A run may wait for work on the source that belongs to another language's run.
    steps = {step.pk for run in runs for step in run.progress.steps}
    calls = manual.waiting_requests().filter(step__in=steps)
    return {
        "state": overall(runs),
        "runs": [run.as_data() for run in runs],
        **page("requests", list(map(_listed, calls)), start),
    }


def get_request(request_id: int) -> dict[str, Any]:
    """Give one waiting request whole: its prompt, and the JSON schema of its reply.

    Each request needs a fresh context that has seen no other request and none of the script.
    """
    call = stored(Call, request_id, "request")
    manual.check_waiting(call)
    return {"reminder": FRESH_CHAT, **manual.request_data(call)}


def answer_request(
    request_id: int,
    reply: Annotated[dict[str, Any] | str, Field(description="JSON that fits its schema.")],
    model: Annotated[
        str, Field(max_length=200, description="Which model wrote the reply. Empty if not known.")
    ],
    effort: Annotated[str, Field(json_schema_extra={"enum": ["", *EFFORTS]})] = "",
) -> dict[str, Any]:
    """Reply to a waiting request. Its run then goes on by itself: call list_requests next.

    A reply that does not fit the schema is an error, and the request still waits. One that fits
    but has faults, such as a missing id, comes back as a new request that gives the reasons.
    """
    if effort and effort not in EFFORTS:
        raise BadInput(f"Unknown effort “{effort}”. Choose from {', '.join(EFFORTS)}.")
    call = stored(Call, request_id, "request")
    text = reply if isinstance(reply, str) else json.dumps(reply, ensure_ascii=False)
    manual.answer(call, text, model=model, effort=effort)
    return {"stored": True, "run_id": call.step.run_id}


def _listed(call: Call) -> dict[str, Any]:
    return {
        "id": call.pk,
        "role": call.role,
        "run_id": call.step.run_id,
        "sent_back": call.attempt,
        "characters": len(manual.prompt_of(call)),
    }
