"""Moirai: `create_bot`, and the `moirai` command line.

Each command imports what it needs when it runs, so that `moirai roll` loads neither
discord.py nor SQLAlchemy.
"""

import io
import os
import random
import sys
from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from host import BACKUPS_KEPT, arguments, commands
from host.exits import Exit, Stop

if TYPE_CHECKING:
    from cogs.client import Moirai
    from host.settings import Settings

__all__ = ["create_bot", "main"]


def create_bot(
    data_dir: Path,
    rng: random.Random | None = None,
    *,
    shard_count: int | None = None,
    shard_ids: list[int] | None = None,
    backups_kept: int = BACKUPS_KEPT,
) -> "Moirai":
    """The whole bot, not yet logged in. Every die is one `rng.randint(1, sides)`."""
    from campaign.storage.folder import Folder
    from campaign.storage.servers import Servers
    from cogs.client import Moirai
    from host.upkeep import Upkeep

    servers = Servers(Folder(Path(data_dir)))
    rng = rng or random.SystemRandom()
    bot = Moirai(servers, rng, shard_count=shard_count, shard_ids=shard_ids)
    bot.background.append(Upkeep(bot, backups_kept))
    return bot


def main(argv: Sequence[str] | None = None) -> int:
    """Run one command, and give its exit code."""
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")  # Not every terminal has every letter.
    try:
        code = _dispatch(sys.argv[1:] if argv is None else argv)
        sys.stdout.flush()
    except Stop as stop:
        print(stop, file=sys.stderr)
        return stop.code
    except KeyboardInterrupt:
        return Exit.INTERRUPTED
    except BrokenPipeError:  # As in `moirai check cast.csv | head`. Python flushes again at exit.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return Exit.INTERRUPTED
    return code


def _dispatch(words: Sequence[str]) -> int:
    flags = arguments.parse(words)
    match flags.command:
        case "run":
            return _run(commands.settings_from(flags))
        case "demo":
            return _demo(open_browser=not flags.no_browser, port=flags.port)
        case _:
            return commands.OFFLINE[flags.command](flags)


def _run(settings: "Settings") -> Exit:
    token = settings.required_token()  # First, so that a newcomer isn't kept waiting.

    from host import running

    bot = create_bot(
        settings.data_dir,
        shard_count=settings.shard_count,
        shard_ids=settings.shard_ids,
        backups_kept=settings.backups_kept,
    )
    with commands.using(settings.data_dir):
        return running.run(bot, token, settings)


def _demo(*, open_browser: bool, port: int) -> int:
    try:
        import demo
    except ModuleNotFoundError as missing:
        raise Stop(
            Exit.SETTINGS,
            f"The practice table needs the demo extra ({missing.name} is missing). "
            "In Moirai's source folder, run `make demo`, or install it again with the extra:\n"
            '  pip install ".[demo]"',
        ) from None
    return demo.main(open_browser, port)


if __name__ == "__main__":
    sys.exit(main())
