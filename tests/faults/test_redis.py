"""Redis goes away while a worker holds a message that it has not acknowledged."""

from kombu import Connection
from kombu.common import ignore_errors

from tests.needs import running
from tests.services import Redis


def test_the_worker_can_close_its_connection_and_so_lives_to_reconnect(settings):
    with running(Redis()) as redis:
        broker = Connection(redis.url, transport_options=settings.CELERY_BROKER_TRANSPORT_OPTIONS)
        queue = broker.SimpleQueue("steps")
        queue.put("a step")
        message = queue.get(timeout=10)
        redis.stop()

        # As Celery's consumer does. Any other error here ends the worker.
        ignore_errors(broker, message.ack)
        broker.collect()
        ignore_errors(broker, broker.close)

    assert message.acknowledged
