"""Turning requests away when they could not be served in time, so that the rest still are."""

import logging
from math import inf
from time import monotonic

from rules.errors import Refusal
from storage.pool import DatabasePool

log = logging.getLogger(__name__)

# The queue that all servers share is full at either of these. Much longer, and answers would have
# to be deferred, which costs more just when there is no time to spare.
MOST_WAITING = 64
LONGEST_WAIT_SECONDS = 0.75
# Only a server whose file is locked, or in a long import, comes near this.
MOST_FOR_A_SERVER = 100

_STRAINED_AT_FULLNESS = 1 / 4
_BUSY_FOR_SECONDS = 10
_SECONDS_BETWEEN_WARNINGS = 60


class Busy(Refusal):
    def __init__(self) -> None:
        super().__init__("I am too busy just now, so nothing was done. Try again in a few seconds.")


class Admission:
    def __init__(self, databases: DatabasePool) -> None:
        self._databases = databases
        self._strained_at = -inf
        self._warned_at = -inf

    @property
    def is_busy(self) -> bool:
        """Whether work that can wait, such as a backup, should."""
        return monotonic() - self._strained_at < _BUSY_FOR_SECONDS

    def check(self, server_id: int | None) -> None:
        """Call this before a request's first transaction. What has begun is always finished."""
        backlog = self._databases.backlog(server_id)
        fullness = max(backlog.waiting / MOST_WAITING, backlog.seconds / LONGEST_WAIT_SECONDS)
        if fullness >= _STRAINED_AT_FULLNESS:
            self._strained_at = monotonic()
        # A server's transactions go through the shared queue one after another. So a busy server
        # would wait longest, and is turned away first. Its oldest is already on its way.
        trips = max(backlog.own, 1)
        if trips * fullness >= 1 or backlog.own >= MOST_FOR_A_SERVER:
            self._warn()
            raise Busy

    def _warn(self) -> None:
        if monotonic() - self._warned_at >= _SECONDS_BETWEEN_WARNINGS:
            self._warned_at = monotonic()
            log.warning("Commands come faster than they can be served, so some are turned away")
