"""Running a function in its own process, so that it can't stall the bot or use up its memory."""

import logging
import pickle
import subprocess
import sys
from collections.abc import Callable
from inspect import isfunction
from time import monotonic
from typing import TypeVar, cast

from rules.errors import Refusal
from worker import interpreters
from worker.forking import ForkServer
from worker.jobs import Failure, Job

log = logging.getLogger(__name__)

T = TypeVar("T")

# Windows has no fork, and on macOS the system's libraries do not survive one.
fork_server = ForkServer() if sys.platform == "linux" else None


class OverLimit(Exception):
    """The function ran out of time or memory."""


class Crashed(Exception):
    """The function, or its process, failed. The log says where."""


def run(seconds: float, function: Callable[..., T], *arguments: object) -> T:
    """Blocks. The arguments, the result and any `Refusal` are pickled."""
    job = pickle.dumps(Job(function, arguments))
    deadline = monotonic() + seconds
    try:
        if fork_server:
            answer = fork_server.run(job, seconds, _modules_of(function, *arguments))
        else:
            answer = interpreters.run(job, seconds)
        outcome = pickle.loads(answer)
    except (OSError, EOFError, pickle.UnpicklingError, subprocess.TimeoutExpired) as error:
        if monotonic() >= deadline:
            raise OverLimit from None
        log.error("%s failed: its process gave no answer (%r)", function.__name__, error)
        raise Crashed from None

    if isinstance(outcome, Refusal):
        raise outcome
    if not isinstance(outcome, Failure):
        return cast(T, outcome)
    if outcome.is_out_of_memory:
        raise OverLimit
    log.error("%s failed:\n%s", function.__name__, outcome.stack)
    raise Crashed


def _modules_of(function: Callable[..., object], *arguments: object) -> list[str]:
    """What is worth importing before a fork. An argument may be a function that is to be called."""
    passed_on = filter(isfunction, arguments)
    return [called.__module__ for called in (function, *passed_on)]
