"""`moirai forget`: what /forgetme does, in every server, for someone who can't use it."""

import asyncio
import sys
from contextlib import ExitStack, closing
from datetime import UTC, datetime
from functools import partial
from random import SystemRandom

from campaign.core.caller import Caller
from campaign.core.context import Context
from campaign.core.users import Identity
from campaign.privacy import forgetting
from host import locks
from host.exits import Exit, Stop
from host.settings import Settings
from rules.phrasing import counted
from storage import schema
from storage.connection import Session, connect
from storage.errors import StorageError, explained
from storage.folder import DataFolder
from storage.pool import DatabasePool


def forget(settings: Settings, user_id: int, only_server_id: int | None) -> Exit:
    """One server's trouble doesn't stop the others."""
    folder = DataFolder(settings.data_dir)
    if not folder.root.is_dir():
        raise Stop(Exit.STORAGE, f"There is no data folder at {folder.root}.")
    server_ids = [only_server_id] if only_server_id else folder.server_ids()
    code = Exit.OK
    forgotten_in = 0
    for server_id in server_ids:
        try:
            new_npcs = _forget_in(folder, server_id, user_id)
        except (StorageError, Stop) as error:
            print(f"Server {server_id} was left as it is. {error}", file=sys.stderr)
            code = error.code if isinstance(error, Stop) else Exit.STORAGE
            continue
        if new_npcs is not None:
            forgotten_in += 1
            characters = counted(new_npcs, "character")
            print(f"Server {server_id}: forgotten. {characters} went to the GM.")
    if forgotten_in:
        more_backups = counted(settings.backups_kept, "more daily backup")
        print(f"They leave the backups after {more_backups}. If you restore one, run this again.")
    elif code is Exit.OK:
        print(f"Found nothing of user {user_id}, so nothing was changed.")
    return code


def _forget_in(folder: DataFolder, server_id: int, user_id: int) -> int | None:
    """It is one transaction, so a running bot only waits for it."""
    file = folder.file(server_id)
    if not file.exists():
        raise StorageError(f"There is no {file}.")
    with explained(), closing(connect(file)) as raw:
        needs_upgrade = schema.version_of(raw) != schema.latest_version()
    with ExitStack() as held:
        if needs_upgrade:  # The bot that is running may be the older release.
            held.enter_context(locks.while_stopped(folder, server_id))
        return asyncio.run(_write(folder, server_id, user_id))


async def _write(folder: DataFolder, server_id: int, user_id: int) -> int | None:
    databases = DatabasePool(folder)
    try:
        return await databases.write(server_id, partial(_act, user_id=user_id))
    finally:
        await databases.close()


def _act(db: Session, user_id: int) -> int | None:
    caller = Caller(user=Identity(user_id, "", ""), now=datetime.now(UTC), channel_id=0)
    return forgetting.forget_by_id(Context(db, caller, SystemRandom()), user_id)
