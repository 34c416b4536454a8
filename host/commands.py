"""The command line's commands. Each imports only what it needs, so that a roll starts quickly."""

import io
import json
import os
import sys
from argparse import Namespace
from collections.abc import Callable, Iterable, Sequence
from random import SystemRandom
from typing import TYPE_CHECKING

from host import arguments, terminal
from host.exits import Exit, Stop
from rules.errors import Refusal
from rules.lots import Check
from rules.rolls import Plan, RollRequest, plan

if TYPE_CHECKING:
    from cogs.dispatch.client import Moirai

CreateBot = Callable[..., "Moirai"]


def main(words: Sequence[str], create_bot: CreateBot) -> int:
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")  # Not every terminal has every character.
    try:
        code = _carry_out(arguments.parse(words), create_bot)
        sys.stdout.flush()
    except Stop as stop:
        print(stop, file=sys.stderr)
        return stop.code
    except Refusal as refusal:
        print(refusal, file=sys.stderr)
        return Exit.FAULT
    except KeyboardInterrupt:
        return Exit.INTERRUPTED
    except BrokenPipeError:  # As in `moirai check cast.csv | head`. Python flushes again at exit.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return Exit.INTERRUPTED
    return code


def _carry_out(flags: Namespace, create_bot: CreateBot) -> Exit:
    match flags.command:
        case "roll":
            return _roll(flags)
        case "odds":
            return _odds(flags)
        case "castlots":
            return _castlots(flags)
        case "check":
            return _check(flags)
        case "demo":
            return _demo(flags, create_bot)
        case _:
            return _use_data_folder(flags, create_bot)


def _use_data_folder(flags: Namespace, create_bot: CreateBot) -> Exit:
    """The commands that read the settings."""
    from host import sqlite_support
    from host.settings import load

    settings = load(
        data_dir=flags.data_dir,
        shard_count=getattr(flags, "shard_count", None),  # Only `run` has these two flags.
        shard_ids=getattr(flags, "shard_ids", None),
    )
    # Before the slow imports, so that a missing token is reported at once.
    token = settings.required_token() if flags.command == "run" else ""

    if flags.command != "doctor":  # Which goes on to find any other faults.
        sqlite_support.require()

    from host import doctor, forgetting, recovery, running

    try:
        match flags.command:
            case "backup":
                return recovery.back_up(settings.data_dir)
            case "restore":
                return recovery.restore(settings.data_dir, flags.backup, flags.server)
            case "forget":
                return forgetting.forget(settings, flags.user, flags.server)
            case "doctor":
                return doctor.examine(settings)
            case _:
                bot = create_bot(
                    data_dir=settings.data_dir,
                    shard_count=settings.shard_count,
                    shard_ids=settings.shard_ids,
                    backups_kept=settings.backups_kept,
                    rates=settings.rates,
                )
                return running.run(bot, token, settings)
    except BrokenPipeError:
        raise  # An OSError too, but about stdout and not the data folder.
    except OSError as error:
        advice = f"The data folder {settings.data_dir} can't be used: {error.strerror}."
        raise Stop(Exit.STORAGE, advice) from None


def _demo(flags: Namespace, create_bot: CreateBot) -> Exit:
    from host import sqlite_support

    sqlite_support.require()
    try:
        from host.demo.serving import main as serve
    except ModuleNotFoundError as missing:
        raise Stop(
            Exit.SETTINGS,
            f"The practice table needs the demo extra ({missing.name} is missing). "
            "In Moirai's source folder, run `make demo`, or install it again with the extra:\n"
            '  pip install ".[demo]"',
        ) from None
    serve(not flags.no_browser, flags.port, create_bot=create_bot)
    return Exit.OK


def _roll(flags: Namespace) -> Exit:
    _print_lines(terminal.roll(_plan(flags), SystemRandom()))
    return Exit.OK


def _odds(flags: Namespace) -> Exit:
    _print_lines(terminal.odds(_plan(flags)))
    return Exit.OK


def _plan(flags: Namespace) -> Plan:
    request = RollRequest(
        " ".join(flags.dice),
        tn=flags.tn,
        raises=flags.raises,
        free_raises=flags.free_raises,
        unskilled=flags.unskilled,
        explode=flags.explode,
    )
    return plan(request)


def _print_lines(lines: Iterable[str]) -> None:
    """With the minus and times signs that every terminal has."""
    print("\n".join(lines).replace("−", "-").replace("×", "*"))


def _castlots(flags: Namespace) -> Exit:
    check = None
    if flags.training is not None and flags.difficulty is not None:
        check = Check(flags.training, flags.difficulty, flags.attack)
    elif flags.training is not None or flags.difficulty is not None or flags.attack:
        raise Stop(Exit.USAGE, "A Check needs both --training and --difficulty.")
    _print_lines(terminal.castlots(check, SystemRandom()))
    return Exit.OK


def _check(flags: Namespace) -> Exit:
    from transfer.checking import check
    from transfer.reading import in_worker
    from transfer.unpacking import LARGEST_FILE

    try:
        with flags.file.open("rb") as file:
            data = file.read(LARGEST_FILE + 1)  # One byte too many is enough to be refused.
    except OSError as error:
        raise Stop(Exit.FAULT, f"{flags.file} can't be read: {error.strerror}.") from None
    report, is_valid = in_worker(check, data)
    if warning := report.pop("warning", None):
        print(warning, file=sys.stderr)
    takes_any_letter = sys.stdout.encoding.lower() == "utf-8"
    print(json.dumps(report, indent=2, ensure_ascii=not takes_any_letter))
    return Exit.OK if is_valid else Exit.FAULT
