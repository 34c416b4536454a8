"""Taking a campaign out."""

import re
from dataclasses import dataclass
from enum import StrEnum

from campaign.core.access import require_gm
from campaign.core.context import Context
from transfer.archive import dumping, packing
from transfer.spreadsheet import snapshot, workbooks
from transfer.unpacking import LARGEST_FILE


class Format(StrEnum):
    JSON = "json"
    XLSX = "xlsx"


@dataclass(frozen=True)
class ExportedFile:
    name: str
    data: bytes


def export(ctx: Context, server_id: int, format_: Format, largest: int) -> list[ExportedFile]:
    """`largest` is the size of file that Discord will take. An import's own limit also holds."""
    require_gm(ctx)
    largest = min(largest, LARGEST_FILE)
    if format_ is Format.XLSX:
        files = workbooks.of_campaign(snapshot.take(ctx, server_id), largest)
        extension = "xlsx"
    else:
        records = dumping.dump(ctx.db.connection(), ctx.campaign.id)
        files, extension = packing.pack(records, largest)
    stem = _file_stem(ctx)
    if len(files) == 1:
        return [ExportedFile(f"{stem}.{extension}", files[0])]
    return [
        ExportedFile(f"{stem}-part-{number}-of-{len(files)}.{extension}", data)
        for number, data in enumerate(files, 1)
    ]


def _file_stem(ctx: Context) -> str:
    """Such as the-vodacce-affair-2026-03-01."""
    words = re.findall(r"\w+", (ctx.campaign.name or "").lower()) or ["campaign"]
    return "-".join([*words, f"{ctx.now:%Y-%m-%d}"])
