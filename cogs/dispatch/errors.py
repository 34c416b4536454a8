"""The one place that turns an error into a private answer."""

import logging
import secrets
from collections.abc import Iterable

from campaign.core.errors import NotAllowed
from cogs.dispatch.messages import GREY, Reply
from cogs.dispatch.text import lines, mentions, plain
from rules.errors import Refusal
from storage.errors import StorageError

log = logging.getLogger(__name__)

_LONGEST = 900


def explain(error: Exception, doing: str, server_id: int | None, typed: Iterable[str]) -> Reply:
    """`typed` is what a form's boxes held. It comes back with the error, so that it isn't lost."""
    if isinstance(error, Refusal):
        text = plain(_shortened(str(error)))
        if isinstance(error, NotAllowed) and error.ask:
            text += f" Ask {mentions(error.ask)}."
    else:
        reference = secrets.token_hex(4)
        log.error("Error %s in %s, server %s", reference, doing, server_id, exc_info=error)
        cause = (
            str(error) if isinstance(error, StorageError) else "Something went wrong in the bot."
        )
        text = f"{cause} Give whoever hosts it this reference: `{reference}`."
    written = lines(*map(plain, typed))
    return Reply(text, f"**You wrote**\n{written}" if written else "", colour=GREY)


def _shortened(text: str) -> str:
    """Cut the middle, which quotes the input. The cause and the advice are at the ends."""
    half = _LONGEST // 2
    return text if len(text) <= _LONGEST else f"{text[:half]} … {text[-half:]}"
