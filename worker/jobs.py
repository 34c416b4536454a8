"""One call, in the process that exists only to make it."""

import copyreg
import pickle
import sys
import traceback
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, BinaryIO

from rules.errors import Refusal

MOST_MEMORY = 2**30  # Enforced only on Linux.


@dataclass(frozen=True)
class Job:
    function: Callable[..., object]
    arguments: tuple[object, ...]


@dataclass(frozen=True)
class Failure:
    stack: str = ""
    is_out_of_memory: bool = False


def do(source: BinaryIO) -> bytes:
    """Reads a pickled job. Returns its result, its `Refusal` or a `Failure`, pickled."""
    _limit_memory()
    try:
        return pickle.dumps(_outcome(pickle.load(source)))
    except MemoryError:
        failure = Failure(is_out_of_memory=True)
    except Exception as error:  # noqa: BLE001
        failure = Failure(_stack_without_messages(error))
    return pickle.dumps(failure)


def _outcome(job: Job) -> object:
    try:
        return job.function(*job.arguments)
    except Refusal as refusal:
        copyreg.pickle(type(refusal), _taken_apart)
        return refusal


def _taken_apart(refusal: Refusal) -> tuple[Any, ...]:
    """By itself, pickle would call `__init__` with `args`, which not every refusal takes."""
    return copyreg.__newobj__, (type(refusal), *refusal.args), vars(refusal)  # type: ignore[attr-defined]


def _stack_without_messages(error: BaseException) -> str:
    """A traceback's frames and error types. An error's message may quote users' text."""
    cause = error.__cause__ or error.__context__
    earlier = f"{_stack_without_messages(cause)}\n" if cause else ""
    frames = "".join(traceback.format_tb(error.__traceback__))
    return f"{earlier}{frames}{type(error).__name__}"


def _limit_memory() -> None:
    if sys.platform == "linux":
        import resource

        resource.setrlimit(resource.RLIMIT_DATA, (MOST_MEMORY, MOST_MEMORY))
