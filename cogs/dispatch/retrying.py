"""Sending a request again when its connection drops, which discord.py mostly doesn't do."""

import asyncio
from collections.abc import Awaitable, Callable
from enum import IntEnum
from typing import TypeVar

import aiohttp
import discord

T = TypeVar("T")

DROPPED = (aiohttp.ClientError, OSError)
FAILED = (discord.HTTPException, *DROPPED)
# The first pause is none, as the usual cause is an idle connection that Discord has just closed.
PAUSES = (0, 0.3, 1)


class Code(IntEnum):
    """Those of Discord's error codes that the bot acts on."""

    UNKNOWN_CHANNEL = 10003
    UNKNOWN_MESSAGE = 10008
    ALREADY_ACKNOWLEDGED = 40060
    THREAD_ARCHIVED = 50083
    THREAD_LOCKED = 160005


async def retried(send: Callable[[], Awaitable[T]]) -> T:
    """`send` must build its message afresh each time, because sending closes a message's files."""
    for pause in PAUSES:
        try:
            return await send()
        except DROPPED:
            await asyncio.sleep(pause)
    return await send()


def code_of(error: Exception) -> int | None:
    return error.code if isinstance(error, discord.HTTPException) else None


def cause(error: Exception) -> str:
    """For the log. An error's own message may quote a token or what a player wrote."""
    if isinstance(error, discord.HTTPException):
        return f"HTTP {error.status}, code {error.code}"
    return type(error).__name__
