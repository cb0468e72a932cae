"""The manual engine's waiting requests, and taking a reply to one."""

from typing import Any

from django.db import transaction
from django.db.models import QuerySet

from agents.calls import storable
from agents.engines.base import Stop
from agents.engines.manual import whole_prompt
from agents.models import Call, Response, Run, Step
from agents.pipeline.queue import wake
from agents.roles import ROLES
from agents.roles.base import Malformed
from translation.errors import BadInput, Conflict
from translation.models import Person
from translation.phrases import phrase
from translation.screenplay.text import one_line
from translation.signals import announce


def waiting_requests() -> QuerySet[Call]:
    return Call.objects.filter(
        response=None, step__status=Step.Status.PARKED, step__run__status=Run.Status.ACTIVE
    ).select_related("step__run__translation__work")


def schema_of(call: Call) -> dict[str, Any]:
    """A model writes the fields in the schema's order, which PostgreSQL does not keep."""
    role = ROLES.get(call.role)
    return role.schema if role and role.schema == call.schema else dict(call.schema)


def prompt_of(call: Call) -> str:
    return whole_prompt(call.system, call.prompt, schema_of(call))


def request_data(call: Call) -> dict[str, Any]:
    return {"id": call.pk, "role": call.role, "prompt": prompt_of(call), "schema": schema_of(call)}


def check_waiting(call: Call) -> None:
    if not waiting_requests().filter(pk=call.pk).exists():
        raise Conflict(
            phrase(
                "Request {number} is not waiting: it was answered, or its run stopped.",
                number=call.pk,
            )
        )


@transaction.atomic
def answer(
    call: Call, text: str, *, model: str = "", effort: str = "", person: Person | None = None
) -> None:
    """Store a reply. The step then checks it like any other, and may send it back.

    A paste that is not even the right JSON is refused here, so it does not use up a return.
    """
    check_waiting(call)
    try:
        ROLES[call.role].parse(text)
    except Malformed as error:
        raise BadInput(phrase("{error_} The request is still waiting.", error_=error)) from None
    Response.objects.create(
        call=call,
        text=storable(text),
        stop=Stop.FINISHED,
        model=one_line(model),
        effort=effort,
        person=person,
    )
    Step.objects.filter(pk=call.step_id).update(status=Step.Status.READY)
    announce(call.step.run.translation.work_id)
    wake()
