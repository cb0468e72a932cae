from uuid import UUID

from celery import shared_task

from agents.pipeline.execution import execute


@shared_task(ignore_result=True)
def run_step(step_id: int, token: str) -> None:
    execute(step_id, UUID(token))
