"""What a call costs."""

from decimal import Decimal
from typing import NamedTuple

from django.conf import settings

from agents.engines.base import Reply

# Anthropic's prices for cached input, as shares of the price of fresh input.
CACHE_READ, CACHE_WRITE = 0.1, 1.25


class Price(NamedTuple):
    """US dollars for one token."""

    input: float
    output: float


def price_of(model: str) -> Price | None:
    # A service may answer with a dated name, such as the requested one plus "-20261101".
    names = [name for name in settings.STET_PRICES if model.startswith(name)]
    if not names:
        return None
    price_in, price_out = settings.STET_PRICES[max(names, key=len)]
    return Price(price_in / 1e6, price_out / 1e6)


def cost_of(reply: Reply, asked: str) -> Decimal | None:
    """At the price of the model that answered or, if that has none, of the one that was asked."""
    price = price_of(reply.model) or price_of(asked)
    if price is None:
        return None
    tokens_in = (
        reply.input_tokens
        + reply.cache_read_tokens * CACHE_READ
        + reply.cache_write_tokens * CACHE_WRITE
    )
    return Decimal(f"{tokens_in * price.input + reply.output_tokens * price.output:.6f}")
