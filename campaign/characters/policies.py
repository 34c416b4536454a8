"""What a secret is to Undo. It never blocks a player, who would so learn that it exists."""

from collections.abc import Callable

from campaign.core.models import Change
from campaign.core.undo_rules import later_changes
from storage import changelog


@later_changes
def a_secret_rests_on_the_last(change: Change) -> Callable[[Change], bool]:
    """A later secret stops a GM's undo from overwriting it, and never stops a player's."""
    written_ids = _whose_secret_was_written(change) if change.by_gm else set()
    return lambda later: bool(written_ids and written_ids & _whose_secret_was_written(later))


def _whose_secret_was_written(change: Change) -> set[int]:
    sheets = changelog.net(row for row in change.rows if row.table == "characters")
    return {
        sheet.after["id"]
        for sheet in sheets
        # Rows that were logged before there were secrets lack the column.
        if sheet.after and sheet.after.get("secret", "") != (sheet.before or {}).get("secret", "")
    }
