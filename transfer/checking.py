"""What an import would read from a file, for `moirai check`."""

import json
from collections.abc import Sequence
from contextlib import closing
from dataclasses import asdict

from transfer import reading
from transfer.archive import dumping
from transfer.archive.records import VERSION, Part
from transfer.archive.staging import STAGED, StagedArchive
from transfer.faults import BadFile, Fault
from transfer.spreadsheet import workbooks
from transfer.spreadsheet.applying.planning import plan
from transfer.spreadsheet.layout import questions
from transfer.spreadsheet.layout.layouts import Layout
from transfer.spreadsheet.parsing.tables import ParsedTables
from transfer.spreadsheet.snapshot import Snapshot

Report = dict[str, object]


def check(data: bytes) -> tuple[Report, bool]:
    """A report, and whether an empty campaign could import the file.

    Apart from its `warning`, equal content gives an equal report in any encoding or order.
    """
    try:
        contents = reading.read(data, check_a_part=True)
    except BadFile as bad:
        return _fault_report(bad.faults), False
    if isinstance(contents, Part):
        return {"kind": "part", "version": VERSION, **contents.model_dump()}, True
    with closing(contents):
        if isinstance(contents, ParsedTables):
            report = _table_report(contents)
        else:
            report = _export_report(contents)
    report["warning"] = contents.warning
    return report, "faults" not in report


def _fault_report(faults: Sequence[Fault]) -> Report:
    return {"faults": [asdict(fault) for fault in faults]}


def _export_report(staged: StagedArchive) -> Report:
    _, campaign_record = next(dumping.dump(staged.sql, STAGED))
    return {
        "kind": "export",
        "version": VERSION,
        "campaign": json.loads(campaign_record),
        "counts": dumping.counts(staged.sql, STAGED),
        "digest": dumping.digest(staged.sql, STAGED),
    }


def _table_report(tables: ParsedTables) -> Report:
    faults = list(tables.faults)
    for layout in tables.layouts:
        faults += questions.as_faults(layout)
    if faults:
        return _refusal_report(faults, tables)
    try:
        campaign = plan(tables, Snapshot())
    except BadFile as bad:
        return _refusal_report(bad.faults, tables)
    return {
        "kind": "tables",
        "characters": _characters(campaign),
        "strands": _strands(campaign),
        "catalogue": [asdict(design) for _, design in sorted(campaign.catalogue.items())],
        "grants": _grants(campaign),
        "notes": sorted(tables.notes),
    }


def _refusal_report(faults: Sequence[Fault], tables: ParsedTables) -> Report:
    return _fault_report(faults) | {"tables": [_layout_report(layout) for layout in tables.layouts]}


def _layout_report(layout: Layout) -> Report:
    return {
        "sheet": layout.sheet_title,
        "holds": layout.kind,
        "import_would_ask": not layout.settled,
        "columns": [{"heading": column.label, "read_as": column.role} for column in layout.columns],
        "words": {word.text: layout.meaning(word.key) for word in layout.own_words},
    }


def _characters(campaign: Snapshot) -> list[Report]:
    return [
        {
            "name": person.name,
            "mastery": person.mastery,
            "unlisted": person.unlisted,
            "stats": dict(sorted(person.stats_and_counts.items())),
            **{field.value: text for field, text in person.words.items()},
        }
        for _, person in sorted(campaign.cast.items())
    ]


def _strands(campaign: Snapshot) -> list[Report]:
    return [
        {
            "first": campaign.cast[first].name,
            "second": campaign.cast[second].name,
            "suit": suit,
            "cut": not state.present,
            **workbooks.strand_cells(state, campaign),
        }
        for (first, second, suit), state in sorted(campaign.strands.items())
    ]


def _grants(campaign: Snapshot) -> list[Report]:
    return [
        {
            "target": campaign.cast[bearer].name,
            "exposure": grant.exposure,
            **asdict(grant.design),
            **asdict(grant.arrival),
        }
        for (bearer, _), grant in sorted(campaign.grants.items())
    ]
