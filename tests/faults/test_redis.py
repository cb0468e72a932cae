"""Redis goes away while a worker holds a message that it has not acknowledged."""

from contextlib import suppress

from kombu import Connection, Exchange, Queue
from kombu.common import ignore_errors

from tests.needs import running
from tests.services import Redis


def test_the_worker_can_close_its_connection_and_so_lives_to_reconnect(settings):
    with running(Redis()) as redis:
        broker = Connection(redis.url, transport_options=settings.CELERY_BROKER_TRANSPORT_OPTIONS)
        queue = broker.SimpleQueue("steps")
        # A worker also listens for broadcasts, on a channel of its own.
        broadcasts = Queue("news", Exchange("news", type="fanout"), auto_delete=True)
        broker.SimpleQueue(broadcasts, channel=broker.channel()).consumer.consume()
        queue.put("a step")
        message = queue.get(timeout=10)
        with suppress(queue.Empty):
            queue.get(timeout=0.01)  # It is already waiting for the next.
        redis.process.kill()
        redis.stop()

        # As Celery's consumer does. Any other error here ends the worker.
        ignore_errors(broker, message.ack)
        broker.collect()
        ignore_errors(broker, broker.close)

    assert message.acknowledged
