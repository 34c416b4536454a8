"""What an import would read from a file, for `moirai check`."""

import json
from contextlib import closing
from dataclasses import asdict

from campaign.files import reading
from campaign.files.faults import BadFile
from campaign.files.sheets.planning import plan
from campaign.files.sheets.rows import Sheets
from campaign.files.sheets.snapshot import Snapshot
from campaign.files.whole import sections
from campaign.files.whole.records import VERSION, Part
from campaign.files.whole.staging import STAGED, Staged
from campaign.sorte.truth import Described


def check(data: bytes) -> tuple[dict[str, object], bool]:
    """A report, and whether an empty campaign could import the file.

    Equal content gives an equal report, whatever its encoding or order.
    """
    try:
        contents = reading.read(data)
        if isinstance(contents, Sheets):
            return _of_sheets(contents), True
    except BadFile as bad:
        return {"faults": [asdict(fault) for fault in bad.faults]}, False
    if isinstance(contents, Part):
        return {"kind": "part", "version": VERSION, **contents.model_dump()}, True
    with closing(contents):
        return _of_export(contents), True


def _of_export(staged: Staged) -> dict[str, object]:
    _, settings = next(sections.dump(staged.sql, STAGED))
    return {
        "kind": "export",
        "version": VERSION,
        "campaign": json.loads(settings),
        "counts": sections.counts(staged.sql, STAGED),
        "digest": sections.digest(staged.sql, STAGED),
    }


def _of_sheets(sheets: Sheets) -> dict[str, object]:
    read = plan(sheets, Snapshot())
    names = {key: person.name for key, person in read.cast.items()}
    return {
        "kind": "tables",
        "characters": [
            {
                "name": person.name,
                "mastery": person.mastery,
                "unlisted": person.unlisted,
                "stats": dict(sorted(person.stats.items())),
            }
            for _, person in sorted(read.cast.items())
        ],
        "strands": [
            {"first": names[first], "second": names[second], "suit": suit, "cut": not facts.present}
            | vars(Described.of(facts, read.today))
            for (first, second, suit), facts in sorted(read.strands.items())
        ],
        "catalogue": [asdict(design) for _, design in sorted(read.catalogue.items())],
        "grants": [
            {"target": names[bearer], "exposure": grant.exposure}
            | asdict(grant.design)
            | asdict(grant.arrival)
            for (bearer, _), grant in sorted(read.grants.items())
        ],
        "notes": sorted(sheets.notes),
    }
