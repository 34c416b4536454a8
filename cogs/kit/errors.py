"""The one place that turns an error into a private answer."""

import logging
import secrets
from collections.abc import Mapping

from campaign.errors import NotAllowed, StorageTrouble
from cogs.kit.replies import GREY, Reply
from cogs.kit.text import lines, mentions, plain
from rules.errors import Refusal

log = logging.getLogger(__name__)

_LONGEST = 900


def explain(error: Exception, doing: str, server_id: int | None, typed: Mapping[str, str]) -> Reply:
    """`typed` is what a form held. It comes back with the error, so that it isn't lost."""
    if isinstance(error, Refusal):
        text = plain(_shortened(str(error)))
        if isinstance(error, NotAllowed) and error.ask:
            text += f" Ask {mentions(error.ask)}."
    else:
        reference = secrets.token_hex(4)
        log.error("Error %s in %s, server %s", reference, doing, server_id, exc_info=error)
        cause = (
            str(error) if isinstance(error, StorageTrouble) else "Something went wrong in the bot."
        )
        text = f"{cause} Give whoever hosts it this reference: `{reference}`."
    written = lines(*map(plain, typed.values()))
    return Reply(text, f"**You wrote**\n{written}" if written else "", colour=GREY)


def _shortened(text: str) -> str:
    """A refusal may quote a flood of input. The cause comes before it, and the advice after."""
    half = _LONGEST // 2
    return text if len(text) <= _LONGEST else f"{text[:half]} … {text[-half:]}"
