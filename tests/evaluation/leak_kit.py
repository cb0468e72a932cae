"""Short ways to run a leak test."""

from agents.evaluation.leak.starting import start_leak_test
from agents.evaluation.records import Setup
from agents.pipeline import control
from agents.pipeline.orders import Order
from tests.studio_kit import finished


def begun(version, size=4, *, plant_spoiler=False, **order):
    setup = Setup(Order(**order), size=size)
    evaluation = start_leak_test(version.translation, version, setup, plant_spoiler=plant_spoiler)
    control.resume(evaluation.run)
    return evaluation


def leak_tested(version, size=4, **options):
    evaluation = begun(version, size, **options)
    assert finished(evaluation.run).status == "finished"
    return evaluation


def naming(block, kind="twist", secret="He comes home by zeppelin."):
    """A finder who names this block as the reveal."""
    return lambda seen: {"kind": kind, "secret": secret, "block": block}
