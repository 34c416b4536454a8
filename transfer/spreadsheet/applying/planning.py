"""What a campaign would be after an import of tables. Nothing here touches the database."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Mapping
from dataclasses import fields, replace
from functools import cached_property
from typing import NamedTuple

from campaign.alterances import catalogue, diff_and_merge
from campaign.alterances.designs import AlteranceInput, GrantOptions, designed
from campaign.alterances.limits import ALTERANCE_LIMIT, CATALOGUE_LIMIT
from campaign.characters import counts
from campaign.core import limits
from campaign.names import registry
from campaign.sorte.limits import STRAND_LIMIT
from campaign.sorte.truth.state import (
    CUT,
    StrandDetails,
    StrandState,
    check_top_strands,
    check_two_people,
)
from rules.alterances import Design, EffectKind, Onset, effects_of
from rules.errors import Refusal
from rules.matching import suggest
from rules.stat_names import Count, count_named
from rules.stats import with_stats
from rules.strands import Importance
from transfer.faults import BadCell, BadFile, Faults, blaming
from transfer.spreadsheet.applying import clearing, page_words
from transfer.spreadsheet.applying.recognising import NEW_NAME
from transfer.spreadsheet.applying.statements import Statements
from transfer.spreadsheet.cell_values import key_of
from transfer.spreadsheet.columns import BEGAN
from transfer.spreadsheet.parsing.tables import ParsedRow, ParsedTables
from transfer.spreadsheet.snapshot import Grant, Person, Snapshot, StrandKey, in_key_order

_STRAND_DETAILS = [detail.name for detail in fields(StrandDetails)]


def plan(tables: ParsedTables, before: Snapshot) -> Snapshot:
    """Raises `BadFile` if the rows are faulty, contradict each other or would break a rule."""
    if tables.faults:
        raise BadFile(tables.faults)
    planner = _Planner(before)
    planner.apply_each(planner.apply_character, tables.cast)
    planner.apply_words(tables.cast)
    planner.apply_each(planner.apply_strand, tables.strands)
    planner.cut_former_suits()
    # Catalogue entries come before grants, which may name them.
    entries_first = sorted(tables.alterances, key=lambda row: "target" in row.values)
    planner.apply_each(planner.apply_alterance, entries_first)
    planner.check_totals()
    planner.faults.raise_if_any()
    return planner.after


def sets_counts(tables: ParsedTables) -> bool:
    """Whether a table gives wounds or points as if they were stats."""
    stats = {stat for row in tables.cast for stat in (*row.stats, *row.values.get("stats", ()))}
    return any(map(count_named, stats))


class _TopStrand(NamedTuple):
    """A cell that makes a strand one of someone's most important."""

    person: str
    row: ParsedRow
    column: str


class _Planner:
    def __init__(self, before: Snapshot) -> None:
        self._before = before
        self.after = before.copy()
        self.faults = Faults()
        self._statements = Statements()
        self._exported_strands: list[StrandKey] = []
        self._new_top_strands: list[_TopStrand] = []

    @cached_property
    def _starter_catalogue(self) -> dict[str, Design]:
        return {key_of(design.name): design for design in catalogue.starter()}

    def apply_each(self, apply: Callable[[ParsedRow], None], rows: Iterable[ParsedRow]) -> None:
        for row in rows:
            try:
                apply(row)
            except BadCell as bad:
                self.faults.add_cell(str(bad), row.origin.title, row.number, bad.column)

    def apply_character(self, row: ParsedRow) -> None:
        key = self._find_or_add(row.values["name"])
        stats = _stats_of(row)
        standing = {column: row.values.get(column) for column in ("mastery", "unlisted")}
        self._statements.add(("standing", key), row, standing)
        stats_by_key = {key_of(count_named(stat) or stat): value for stat, value in stats.items()}
        self._statements.add(("stats", key), row, stats_by_key)

        old = self.after.cast[key]
        ranks = {stat: value for stat, value in stats.items() if not count_named(stat)}
        amounts = {**old.counts, **_counts_among(stats)}
        cleared = clearing.stat_keys(row, set(map(key_of, stats)))
        kept = {stat: rank for stat, rank in old.stats.items() if key_of(stat) not in cleared}
        mastery = None if "mastery" in clearing.roles(row) else old.mastery
        new = replace(
            old,
            name=row.values.get(NEW_NAME, old.name),
            stats=with_stats(kept, ranks),
            counts={count: amount for count, amount in amounts.items() if amount},
            mastery=row.values.get("mastery", mastery),
            unlisted=row.values.get("unlisted", old.unlisted),
        )
        with blaming("unlisted"):
            registry.check_unlisted(new.unlisted, played=new.played)
        with blaming(None):
            limits.STATS.check(len(new.stats))
        self.after.cast[key] = new

    def apply_words(self, rows: Iterable[ParsedRow]) -> None:
        """All of a character's rows at once, so that one does not replace what another says."""
        rows_by_key = defaultdict(list)
        for row in rows:
            rows_by_key[key_of(row.values["name"])].append(row)
        for key, own_rows in rows_by_key.items():
            if person := self.after.cast.get(key):  # Otherwise the name was a fault.
                words = page_words.of(person, own_rows, self.faults)
                self.after.cast[key] = replace(person, words=words)

    def apply_strand(self, row: ParsedRow) -> None:
        first = self._find_or_add(row.values["first"])
        second = self._find_or_add(row.values["second"])
        with blaming("second"):
            check_two_people(first, second)
        suit = row.values["suit"]
        key, _ = in_key_order(first, second, suit, CUT)
        exported_key = key
        if row.was and row.was.suit:
            exported_key, _ = in_key_order(first, second, row.was.suit, CUT)
            self._exported_strands.append(exported_key)
        if row.values.get("cut"):
            self._statements.add(("strand", key), row, {"cut": True})
            self.after.strands[key] = CUT
            return

        as_typed = StrandDetails(**{name: row.values.get(name) for name in _STRAND_DETAILS})
        _, details = in_key_order(first, second, suit, as_typed)
        began = row.values.get(BEGAN)
        if began is not None and details.age is not None:
            raise BadCell("Give an age or the date that it began, not both.", BEGAN)
        self._statements.add(("strand", key), row, {"cut": False, BEGAN: began, **vars(details)})
        _, as_in_row = in_key_order(first, second, suit, self._strand_so_far(key, exported_key))
        _, state = in_key_order(first, second, suit, clearing.strand(row, as_in_row))
        state = state.updated(details, self.after.today)
        if began is not None:
            state = replace(state, born_day=began - self.after.first_date)
        self.after.strands[key] = state

        for person, column in ((first, "importance_first"), (second, "importance_second")):
            if row.values.get(column) is Importance.TOP:
                self._new_top_strands.append(_TopStrand(person, row, column))

    def _strand_so_far(self, key: StrandKey, exported_key: StrandKey) -> StrandState:
        """One whose suit has changed takes along what no cell shows, such as its anniversary."""
        state = self.after.strands.get(key, CUT)
        return state if state.present else self._before.strands.get(exported_key, CUT)

    def cut_former_suits(self) -> None:
        """An exported strand that no row is about any more has been given another suit."""
        for key in self._exported_strands:
            if key in self.after.strands and ("strand", key) not in self._statements:
                self.after.strands[key] = CUT

    def apply_alterance(self, row: ParsedRow) -> None:
        given = _alterance_input(row)
        key = key_of(row.values["name"])
        bearer = self._find_or_add(row.values["target"]) if "target" in row.values else None
        # The name is left out, since two spellings of it do not disagree.
        self._statements.add(("alterance", bearer, key), row, vars(given) | {"name": None})
        entry = self.after.catalogue.get(key) or self._starter_catalogue.get(key)
        if bearer is None:
            design = clearing.entry(row, self._design(given, entry))
            if design != entry:
                self.after.catalogue[key] = design
            return

        grant = self.after.grants.get((bearer, key))
        if grant:
            design = self._design(given, grant.design)
            exposure = given.exposure or grant.exposure
            self.after.grants[bearer, key] = replace(grant, design=design, exposure=exposure)
            return
        design = self._design(given, entry)
        if entry is None:
            self.after.catalogue[key] = design
        arrival = GrantOptions(
            onset=row.values.get("onset", Onset.SUDDEN), announce=row.values.get("announce", False)
        )
        self.after.grants[bearer, key] = Grant(design, given.exposure, arrival)

    def check_totals(self) -> None:
        """Only the final state counts, so one file may lower a top strand and raise another."""
        after = self.after
        self._check_top_strands()
        for bearer, count in Counter(bearer for bearer, _ in after.grants).items():
            with self.faults.catching():
                ALTERANCE_LIMIT.check(count, after.cast[bearer].name)
        for capacity, count in (
            (limits.CHARACTERS, len(after.cast)),
            (STRAND_LIMIT, len(after.strands)),
            (CATALOGUE_LIMIT, len(after.catalogue)),
        ):
            with self.faults.catching():
                capacity.check(count)

    def _check_top_strands(self) -> None:
        """Someone with too many gets one fault, at the last cell that adds to them."""
        counts: Counter[str] = Counter()
        for (first, second, _), state in self.after.strands.items():
            if state.importance_first is Importance.TOP:
                counts[first] += 1
            if state.importance_second is Importance.TOP:
                counts[second] += 1
        last_cells = {top.person: top for top in self._new_top_strands}
        for person, row, column in last_cells.values():
            with self.faults.catching(row.origin.title, row.number, column):
                check_top_strands(counts[person], self.after.cast[person].name)

    def _find_or_add(self, name: str) -> str:
        """The key of the character with this name."""
        key = key_of(name)
        if key not in self.after.cast:
            with blaming(None):
                registry.check_not_the_party(name)
            self.after.cast[key] = Person(name)
        return key

    def _design(self, given: AlteranceInput, old: Design | None) -> Design:
        if old and set(given.effects) == set(old.effects):  # Columns don't keep their order.
            given = replace(given, effects=())
        elif old:
            given = replace(given, effects=diff_and_merge.reworded(old.effects, given.effects))
        try:
            return designed(given, old)
        except Refusal as refusal:
            problem = str(refusal)
            if not (given.effects or old):  # A name alone may be a slip for one in the catalogue.
                names = [design.name for design in self._starter_catalogue.values()]
                problem += suggest(given.name or "", names)
            raise BadCell(problem, "type") from None


def _stats_of(row: ParsedRow) -> dict[str, int]:
    """Those with columns of their own, and those listed under `stats`."""
    stats = with_stats(row.stats, row.values.get("stats", {}))
    for stat, value in row.stats.items():
        if stats[stat] != value:
            raise BadCell(f"That gives {stat} twice, as {value} and {stats[stat]}.", "stats")
    return stats


def _counts_among(stats: Mapping[str, int]) -> dict[Count, int]:
    amounts: dict[Count, int] = {}
    for stat, amount in stats.items():
        if count := count_named(stat):
            with blaming(None):
                counts.check_amount(count, amount)
            if amounts.setdefault(count, amount) != amount:
                raise BadCell(f"That gives {count} twice, as {amounts[count]} and {amount}.", None)
    return amounts


def _alterance_input(row: ParsedRow) -> AlteranceInput:
    values = row.values
    for column in ("exposure", "onset"):
        if column in values and "target" not in values:
            raise BadCell("That belongs to a grant, so the row needs a target.", column)
    lacks_bonus = "bonus_discipline" in values and "bonus" not in values
    with blaming("bonus" if lacks_bonus else "penalty"):
        effects = effects_of(
            [values.get(kind) for kind in EffectKind],
            values.get("bonus_discipline"),
            values.get("penalty_discipline"),
        )
    return AlteranceInput(
        name=values["name"],
        type=values.get("type"),
        effects=effects,
        appearance=values.get("appearance"),
        exposure=values.get("exposure"),
    )
