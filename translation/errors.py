"""Errors whose message is written for the person who caused them."""


class BadInput(Exception):
    """What was supplied cannot be used. The message names the cause and what to do."""


class Conflict(Exception):
    """The request is sound, but the thing it acts on is busy or has moved on."""
