"""What a private panel or a question is waiting to do. A draft is its maker's, and is used once."""

from collections.abc import Callable
from datetime import datetime, timedelta
from functools import cache
from typing import Any, TypeVar

from pydantic import TypeAdapter
from sqlalchemy import delete, insert
from sqlalchemy.orm import Session

from campaign.errors import AlreadyHandled
from campaign.models import Draft, Handled
from campaign.table import Table
from rules.errors import Refusal

T = TypeVar("T")

LIFETIME = timedelta(hours=1)
# Discord only sends an event again while a dropped connection is being resumed.
_EVENTS_REMEMBERED = timedelta(days=1)


_MARK = insert(Handled).prefix_with("OR IGNORE")
_adapter: Callable[[type], TypeAdapter[Any]] = cache(TypeAdapter)


def save(table: Table, content: object, draft_id: int | None = None) -> int:
    draft = Draft(member_id=table.user_id) if draft_id is None else _own(table, draft_id)
    draft.content = _adapter(type(content)).dump_json(content).decode()
    draft.expires_at = table.now + LIFETIME
    table.db.add(draft)
    table.db.flush()
    return draft.id


def load(table: Table, draft_id: int, shape: type[T]) -> T:
    content: T = _adapter(shape).validate_json(_own(table, draft_id).content)
    return content


def use_up(table: Table, draft_id: int) -> None:
    table.db.delete(_own(table, draft_id))


def handle_once(table: Table, event_id: int) -> None:
    """Recorded in the transaction that the event causes, so that both happen or neither does."""
    if not _first_time(table, event_id):
        raise AlreadyHandled


def press_once(table: Table, message_id: int) -> None:
    """For a button that leaves no other trace of having been pressed."""
    if not _first_time(table, message_id):
        raise Refusal("That has been done already.")


def sweep(db: Session, now: datetime) -> None:
    db.execute(delete(Draft).where(Draft.expires_at < now))
    db.execute(delete(Handled).where(Handled.at < now - _EVENTS_REMEMBERED))


def _first_time(table: Table, discord_id: int) -> bool:
    return table.db.connection().execute(_MARK, {"id": discord_id, "at": table.now}).rowcount == 1


def _own(table: Table, draft_id: int) -> Draft:
    draft = table.db.get(Draft, draft_id)
    if draft is None or draft.member_id != table.user_id or draft.expires_at < table.now:
        raise Refusal("That has been done already, or has expired. Run the command again.")
    return draft
