"""The commands that need no bot: from their flags to their work, importing only what each needs."""

import json
import sys
from argparse import Namespace
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from random import SystemRandom
from typing import TYPE_CHECKING

from host import terminal
from host.exits import Exit, Stop
from rules.errors import Refusal
from rules.lots import Check
from rules.rolls import Call, plan

if TYPE_CHECKING:
    from host.settings import Settings


def settings_from(flags: Namespace) -> "Settings":
    from host import settings

    names = ("data_dir", "shard_count", "shard_ids")
    return settings.load(**{name: getattr(flags, name, None) for name in names})


@contextmanager
def using(data_dir: Path) -> Iterator[None]:
    try:
        yield
    except BrokenPipeError:
        raise  # That is the output, not the folder.
    except OSError as error:
        advice = f"The data folder {data_dir} can't be used: {error.strerror}."
        raise Stop(Exit.STORAGE, advice) from None


def _dice(flags: Namespace) -> Exit:
    call = Call(" ".join(flags.dice), flags.tn, flags.raises, flags.free_raises, flags.unskilled)
    try:
        planned, is_odds = plan(call), flags.command == "odds"
        lines = list(terminal.odds(planned) if is_odds else terminal.roll(planned, SystemRandom()))
    except Refusal as refusal:
        raise Stop(Exit.FAULT, str(refusal)) from None
    print("\n".join(lines).replace("−", "-"))  # Not every terminal has the true minus sign.
    return Exit.OK


def _castlots(flags: Namespace) -> Exit:
    check = None
    if flags.training is not None and flags.difficulty is not None:
        check = Check(flags.training, flags.difficulty, flags.attack)
    elif flags.training is not None or flags.difficulty is not None or flags.attack:
        raise Stop(Exit.USAGE, "A Check needs both --training and --difficulty.")
    print(*terminal.castlots(check, SystemRandom()), sep="\n")
    return Exit.OK


def _check(flags: Namespace) -> Exit:
    from campaign.files.checking import check
    from campaign.files.unpacking import LARGEST_FILE

    try:
        with flags.file.open("rb") as file:
            data = file.read(LARGEST_FILE + 1)  # One byte too many is enough to be refused.
    except OSError as error:
        raise Stop(Exit.FAULT, f"{flags.file} can't be read: {error.strerror}.") from None
    report, sound = check(data)
    print(json.dumps(report, indent=2, ensure_ascii=sys.stdout.encoding.lower() != "utf-8"))
    return Exit.OK if sound else Exit.FAULT


def _backup(flags: Namespace) -> Exit:
    from host import recovery

    data_dir = settings_from(flags).data_dir
    with using(data_dir):
        return recovery.back_up(data_dir)


def _restore(flags: Namespace) -> Exit:
    from host import recovery

    data_dir = settings_from(flags).data_dir
    with using(data_dir):
        return recovery.restore(data_dir, flags.backup, flags.server)


def _doctor(flags: Namespace) -> Exit:
    from host import doctor

    settings = settings_from(flags)
    with using(settings.data_dir):
        return doctor.examine(settings)


OFFLINE: dict[str, Callable[[Namespace], Exit]] = {
    "roll": _dice,
    "odds": _dice,
    "castlots": _castlots,
    "check": _check,
    "backup": _backup,
    "restore": _restore,
    "doctor": _doctor,
}
