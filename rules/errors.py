"""The one error that a user is meant to read."""


class Refusal(Exception):
    """What was asked cannot be done. The message is plain text that names the cause."""
