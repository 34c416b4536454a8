"""When each server's file must next be opened for a reminder, so that none is polled.

An alarm is a small file beside the server's. With none, the time is unknown, and the server's
file is opened to find out. So whatever may bring a reminder forward only has to delete it.
"""

from datetime import UTC, datetime

from storage.folder import DataFolder, sync_folder

_STAMP = "%Y-%m-%dT%H:%M:%S.%fZ"
NEVER = datetime.max.replace(tzinfo=UTC)


def read(folder: DataFolder, server_id: int) -> datetime | None:
    """None if it is unknown, as it also is when a crash has left the alarm half written."""
    try:
        stamp = folder.alarm(server_id).read_text(encoding="ascii").strip()
        return datetime.strptime(stamp, _STAMP).replace(tzinfo=UTC)
    except (OSError, ValueError):
        return None


def write(folder: DataFolder, server_id: int, at: datetime) -> None:
    """Call it in a write transaction that changes nothing, so that no change can come between."""
    alarm = folder.alarm(server_id)
    alarm.touch(mode=0o600)
    alarm.write_text(f"{at.astimezone(UTC):{_STAMP}}\n", encoding="ascii")


def forget(folder: DataFolder, server_id: int) -> None:
    """Call it before the change is committed. A crash then leaves no alarm that is too late."""
    folder.alarm(server_id).unlink(missing_ok=True)
    sync_folder(folder.root)
