from collections.abc import Callable
from typing import Any
from uuid import UUID

from celery import shared_task
from django.db import connection

from agents.pipeline.execution import execute
from translation.precedence import give_way, giving_way


@shared_task(ignore_result=True)
def run_step(step_id: int, token: str) -> None:
    with (
        giving_way(unless=lambda: connection.in_atomic_block),
        connection.execute_wrapper(_after_pages),
    ):
        execute(step_id, UUID(token))


def _after_pages(query: Callable[..., Any], *arguments: Any) -> Any:
    give_way()
    return query(*arguments)
