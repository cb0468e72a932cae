import pytest
from django.test import Client

from studio import accounts
from tests.studio_kit import member


@pytest.fixture
def visit(db):
    """`visit(role, work)` is a signed-in client. The owner needs no work."""

    def visit(role, work=None):
        client = Client()
        client.force_login(accounts.owner() if role == "owner" else member(work, role))
        return client

    return visit
