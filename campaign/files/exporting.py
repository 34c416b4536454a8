"""Taking a campaign out."""

import re
from dataclasses import dataclass
from enum import StrEnum

from campaign.files.sheets import snapshot, writing
from campaign.files.unpacking import LARGEST_FILE
from campaign.files.whole import packing, sections
from campaign.table import Table


class Format(StrEnum):
    JSON = "json"
    XLSX = "xlsx"


@dataclass(frozen=True)
class Exported:
    name: str
    data: bytes


def export(table: Table, format_: Format, largest: int) -> list[Exported]:
    """`largest` is the size of file that Discord will take. An import's own limit also holds."""
    table.require_gm()
    largest = min(largest, LARGEST_FILE)
    if format_ is Format.XLSX:
        files, extension = writing.workbooks(snapshot.take(table), largest), "xlsx"
    else:
        records = sections.dump(table.db.connection(), table.campaign.id)
        files, extension = packing.pack(records, largest)
    name = "-".join(re.findall(r"\w+", (table.campaign.name or "").lower())) or "campaign"
    stem = f"{name}-{table.now:%Y-%m-%d}"
    if len(files) == 1:
        return [Exported(f"{stem}.{extension}", files[0])]
    return [
        Exported(f"{stem}-part-{number}-of-{len(files)}.{extension}", data)
        for number, data in enumerate(files, 1)
    ]
