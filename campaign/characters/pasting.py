"""Putting a form's stat block on a sheet, which may have changed since the form was shown."""

from collections.abc import Iterable, Mapping

from campaign.characters import counts
from campaign.characters.revisions import Revision
from campaign.core.context import Context
from campaign.core.models import Character
from rules.phrasing import series
from rules.stat_blocks.reading import StatBlock
from rules.stat_names import titled
from rules.stats import How, StatChange, spellings_on_sheet
from rules.words import fold


def is_changed(ctx: Context, name: str, shown: object, typed: object, now: object) -> bool:
    """Whether the form changes this, without overwriting a change made meanwhile."""
    if typed in (shown, now):
        return False
    if now != shown:
        ctx.note(f"{titled(name)} changed while the form was open, so your change was not made.")
    return now == shown


class Paste:
    """Compares what was shown, what was typed and what the sheet holds by now."""

    def __init__(
        self, ctx: Context, character: Character, shown: StatBlock, typed: StatBlock
    ) -> None:
        self._ctx = ctx
        self._character = character
        self._shown = shown
        self._typed = typed
        self.revision = Revision(ctx, character)

    def save(self) -> None:
        changes = StatBlock()
        self._compare_stats(changes)
        self._compare_weapons(changes)
        self._compare_counts(changes)
        self._compare_mastery(changes)
        self.revision.apply(changes, asks_about_typos=False)

    def _compare_stats(self, changes: StatBlock) -> None:
        now = dict(self._character.stats)
        shown = _by_spelling(self._shown.stats, now)
        typed = _by_spelling(self._typed.stats, now)
        for stat, was in shown.items():
            if stat not in typed and is_changed(self._ctx, stat, was.amount, None, now.get(stat)):
                self.revision.remove_stat(stat)
        for stat, change in typed.items():
            old = shown[stat].amount if stat in shown else None
            if change.how is How.ADJUST:
                changes.stats[stat] = change
            elif is_changed(self._ctx, stat, old, change.amount, now.get(stat)):
                changes.stats[stat] = StatChange(change.amount, How.SET)

    def _compare_weapons(self, changes: StatBlock) -> None:
        now = {fold(weapon.name): weapon for weapon in self._character.weapons}
        shown = {fold(weapon.name): weapon for weapon in self._shown.weapons}
        typed = {fold(weapon.name): weapon for weapon in self._typed.weapons}
        for key, weapon in (shown | typed).items():
            if not is_changed(self._ctx, weapon.name, shown.get(key), typed.get(key), now.get(key)):
                continue
            if key in typed:
                changes.weapons.append(weapon)
            else:
                self.revision.remove_weapon(now[key].name)

    def _compare_counts(self, changes: StatBlock) -> None:
        """A count that is left out stays, since a pasted stat block seldom has them."""
        for count, change in self._typed.counts.items():
            old = self._shown.counts[count].amount if count in self._shown.counts else 0
            now = counts.amount_of(self._ctx, self._character, count)
            if change.how is How.ADJUST:
                changes.counts[count] = change
            elif is_changed(self._ctx, count, old, change.amount, now) or change.amount == now:
                # Stating it again matters, for a new hero who has spent their starting dice.
                changes.counts[count] = StatChange(change.amount, How.SET)
        left_out = [
            titled(count) for count in self._shown.counts if count not in self._typed.counts
        ]
        if left_out:
            self._ctx.note(f"Left as they were: {series(left_out)}. To clear one, write 0.")

    def _compare_mastery(self, changes: StatBlock) -> None:
        shown = self._shown.mastery
        typed = self._typed.mastery
        if shown and not typed:
            self._ctx.note("The mastery stays. /character edit mastery: none takes it away.")
        elif is_changed(self._ctx, "mastery", shown, typed, self._character.mastery):
            changes.mastery = typed


def _by_spelling(changes: Mapping[str, StatChange], stats: Iterable[str]) -> dict[str, StatChange]:
    spellings = spellings_on_sheet(changes, stats)
    return {spellings[name]: change for name, change in changes.items()}
