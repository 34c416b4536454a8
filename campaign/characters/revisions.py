"""Putting a stat block on a sheet, however it was given, and finding what that has changed."""

from collections.abc import Mapping

from campaign.characters import counts, typed_stats, writing
from campaign.characters.limits import tidy_weapons
from campaign.characters.writing import Words
from campaign.core.context import Context
from campaign.core.edits import Summary, differences, sheet_summary
from campaign.core.models import Character
from campaign.core.phrases import Phrase
from rules.errors import Refusal
from rules.matching import suggest
from rules.points import POINTS_BY_COUNT, Points, starting_drama
from rules.stat_blocks.reading import StatBlock
from rules.stat_names import Count, count_named, titled
from rules.stats import How, StatChange, find_stat


class Revision:
    """Make one before anything on the sheet changes."""

    def __init__(self, ctx: Context, character: Character) -> None:
        self._ctx = ctx
        self._character = character
        self._before = self._summary()
        self._old_words = writing.of(character)
        self._was_a_whole_hero = self._is_a_whole_hero()
        self.has_spent_points = False

    def remove(self, name: str) -> None:
        """A stat or a weapon. A count goes to 0."""
        character = self._character
        weapon_names = [weapon.name for weapon in character.weapons]
        if stat := find_stat(name, character.stats):
            self.remove_stat(stat)
        elif weapon_name := find_stat(name, weapon_names):
            self.remove_weapon(weapon_name)
        elif count := count_named(name):
            self._set_counts({count: StatChange(0, How.SET)})
        else:
            suggestion = suggest(name, [*character.stats, *weapon_names])
            raise Refusal(f"There is no “{name}” on the sheet.{suggestion}")

    def remove_stat(self, stat: str) -> None:
        stats = self._character.stats
        self._character.stats = {name: rank for name, rank in stats.items() if name != stat}

    def remove_weapon(self, name: str) -> None:
        weapons = self._character.weapons
        self._character.weapons = tuple(weapon for weapon in weapons if weapon.name != name)

    def apply(self, block: StatBlock, *, asks_about_typos: bool = True) -> None:
        ctx = self._ctx
        character = self._character
        character.stats = typed_stats.applied(
            ctx, character.stats, block.stats, asks_about_typos=asks_about_typos
        )
        character.weapons = tidy_weapons([*character.weapons, *block.weapons])
        character.mastery = block.mastery or character.mastery
        if self._is_a_whole_hero() and not self._was_a_whole_hero:
            self._give_starting_drama()
        self._set_counts(block.counts)

    def edits(self) -> list[Phrase]:
        """What has changed, for the log and the answer."""
        of_stats = differences(self._before, self._summary())
        return of_stats + writing.edits(self.new_words())

    def new_words(self) -> Words:
        return writing.changed(self._old_words, writing.of(self._character))

    def _give_starting_drama(self) -> None:
        if dice := counts.give_starting_drama(self._ctx, self._character):
            self._ctx.note(f"{self._character.name} starts with {Points.DRAMA.worded(dice)}.")

    def _set_counts(self, changes: Mapping[Count, StatChange]) -> None:
        """Whoever may edit a sheet may wound, heal and spend. Only a GM gives points."""
        ctx = self._ctx
        for count, change in changes.items():
            old = counts.amount_of(ctx, self._character, count)
            new = typed_stats.new_value(ctx, count, old, change)
            if count in POINTS_BY_COUNT and not ctx.is_gm:
                if new > old:
                    ctx.note(
                        f"{titled(count)}: left at {old}, not {new}. "
                        "Only a GM can give those, with /points award."
                    )
                    continue
                self.has_spent_points |= new < old
            counts.set_amount(ctx, self._character, count, new)

    def _is_a_whole_hero(self) -> bool:
        """Played, and with all five Traits."""
        character = self._character
        return bool(character.player_id) and not starting_drama(character.stats).lacking

    def _summary(self) -> Summary:
        character = self._character
        summary = sheet_summary(
            played=bool(character.player_id),
            unlisted=character.unlisted,
            mastery=character.mastery,
            stats=character.stats,
        )
        weapons = {f"{weapon.name} (weapon)": weapon.dice for weapon in character.weapons}
        amounts = {count.value: counts.amount_of(self._ctx, character, count) for count in Count}
        return {**summary, **weapons, **amounts}
