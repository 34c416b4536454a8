"""Taking a forgotten member out of the undo log, so that every change can still be undone."""

from collections.abc import Mapping
from dataclasses import dataclass

from pydantic import TypeAdapter
from sqlalchemy import select
from sqlalchemy.orm import undefer

from campaign.core import limits
from campaign.core.context import Context
from campaign.core.models import Change, Character, Member
from campaign.core.phrases import Phrase
from campaign.privacy.namesakes import FORGOTTEN, Namesakes
from rules.words import distinct, fold
from storage import changelog
from storage.changelog import RawRow, RowChange
from storage.columns import keys_to

_PARTS = TypeAdapter(tuple[Phrase, ...])


def names_given_after(ctx: Context, member_id: int) -> set[str]:
    """What the characters who were named after the member have been called, deleted or not."""
    sheets = (row for change in _changes(ctx) for row in change.rows if row.table == "characters")
    versions = (version for row in sheets for version in (row.before, row.after) if version)
    return {version["name"] for version in versions if version["named_after_id"] == member_id}


def remove_member(
    ctx: Context, member_id: int, namesakes: Namesakes, renamed: Mapping[int, str]
) -> None:
    """`renamed` holds the new names of the characters who have just been given one, by id."""
    taken_keys = set(ctx.db.scalars(select(Character.key)))
    rewriter = _Rewriter(member_id, namesakes, dict(renamed), taken_keys)
    for change in _changes(ctx):
        change.subjects = namesakes.hide_in_phrase(change.deed).values
        change.told = tuple(told for told in change.told if told.player_id != member_id)
        rewritten = map(rewriter.rewrite, change.rows)
        change.rows = [row for row in rewritten if row.before != row.after]
        if not (change.undone_at or changelog.net(change.rows)):
            ctx.db.delete(change)  # It changed nothing but what has now gone with the member.


def _changes(ctx: Context) -> list[Change]:
    return list(ctx.db.scalars(select(Change).options(undefer(Change.rows))))


@dataclass(frozen=True)
class _Rewriter:
    member_id: int
    namesakes: Namesakes
    new_names: dict[int, str]
    taken_keys: set[str]

    def rewrite(self, row: RowChange) -> RowChange:
        return row._replace(
            before=self._version(row.table, row.before), after=self._version(row.table, row.after)
        )

    def _version(self, table: str, logged: RawRow | None) -> RawRow | None:
        """Does to a logged row what forgetting the member does to a live one."""
        if logged is None:
            return None
        row = dict(logged)
        if table == "characters" and row["player_id"] == self.member_id and "notes" in row:
            row["notes"] = ""
        for key in keys_to(Member.__tablename__):
            if key.table.name == table and row.get(key.name) == self.member_id:
                if not key.nullable:
                    return None
                row[key.name] = None
        if table == "characters" and row["name"] in self.namesakes:
            row["name"] = self._new_name(row["id"])
            row["key"] = fold(row["name"])
        if table == "edits":
            row["text"] = self.namesakes.hide_in_old_text(row["text"])
        if table == "edits" and "parts" in row:
            parts = map(self.namesakes.hide_in_phrase, _PARTS.validate_json(row["parts"]))
            row["parts"] = _PARTS.dump_json(tuple(parts)).decode()
        return row

    def _new_name(self, character_id: int) -> str:
        """One that is free, so that a deleted character can come back under it."""
        if character_id not in self.new_names:
            name = distinct(FORGOTTEN, self.taken_keys, limits.NAME)
            self.taken_keys.add(fold(name))
            self.new_names[character_id] = name
        return self.new_names[character_id]
