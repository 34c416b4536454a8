"""Moirai: `create_bot`, and the `moirai` command line.

Each command imports what it needs when it runs, so that `moirai roll` loads neither
discord.py nor SQLAlchemy.
"""

import random
import sys
from argparse import Namespace
from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from host import arguments
from host.exits import Exit, Stop

if TYPE_CHECKING:
    from cogs.client import Moirai

__all__ = ["create_bot", "main"]


def create_bot(
    data_dir: Path,
    rng: random.Random | None = None,
    *,
    shard_count: int | None = None,
    shard_ids: list[int] | None = None,
) -> "Moirai":
    """The whole bot, not yet logged in. Every die is one `rng.randint(1, sides)`."""
    from campaign.storage.folder import Folder
    from campaign.storage.servers import Servers
    from cogs.client import Moirai

    servers = Servers(Folder(Path(data_dir)))
    rng = rng or random.SystemRandom()
    return Moirai(servers, rng, shard_count=shard_count, shard_ids=shard_ids)


def main(argv: Sequence[str] | None = None) -> int:
    """Run one command, and give its exit code."""
    words = list(sys.argv[1:] if argv is None else argv)
    flags = arguments.parser().parse_args(words or ["run"])
    try:
        return _run(flags)
    except Stop as stop:
        print(stop, file=sys.stderr)
        return stop.code


def _run(flags: Namespace) -> Exit:
    from host import running, settings

    chosen = settings.load(
        data_dir=flags.data_dir, shard_count=flags.shard_count, shard_ids=flags.shard_ids
    )
    bot = create_bot(chosen.data_dir, shard_count=chosen.shard_count, shard_ids=chosen.shard_ids)
    return running.run(bot, chosen)


if __name__ == "__main__":
    sys.exit(main())
