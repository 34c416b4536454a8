"""Moirai: `create_bot`, and the `moirai` command line."""

import random
from pathlib import Path

from campaign.storage.folder import Folder
from campaign.storage.servers import Servers
from cogs.client import Moirai


def create_bot(data_dir: Path, rng: random.Random | None = None) -> Moirai:
    """The whole bot, not yet logged in. Every die is one `rng.randint(1, sides)`."""
    return Moirai(Servers(Folder(Path(data_dir))), rng or random.SystemRandom())
