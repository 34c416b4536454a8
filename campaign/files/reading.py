"""Reading a file of any kind. It is slow and needs no campaign, so it runs in no transaction."""

import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from campaign.files import unpacking
from campaign.files.faults import BadFile
from campaign.files.sheets import delimited, parsing, workbook
from campaign.files.sheets.rows import Sheets
from campaign.files.whole.audit import audit
from campaign.files.whole.records import Part
from campaign.files.whole.staging import Staged

_LOOK_AHEAD = 4_096
# An export with something pasted above it is still best explained as broken JSON.
_JSON = re.compile(r'\{|\[\s*[\[{]|.*"format"\s*:', re.DOTALL)


def read(data: bytes) -> Sheets | Staged | Part:
    """Tables or a whole export, which the caller closes; or which part of an export this is."""
    unpacking.check_size(len(data))
    if unpacking.is_workbook(data):
        return parsing.parse(workbook.sheets_of(data))
    with unpacking.text_of(data) as text:
        start = text.read(_LOOK_AHEAD).lstrip(" \t\r\n\ufeff")
        if not start:
            raise BadFile.because("The file is empty.")
        text.seek(0)
        if not _JSON.match(start):
            return parsing.parse([(None, delimited.rows_of(text))])
    with _staging([data]) as staged:
        if (part := staged.part) is None:
            audit(staged.sql)
            return staged
    staged.close()
    return part


def read_parts(parts: Sequence[bytes]) -> Staged:
    """All the parts of one export, in order."""
    with _staging(parts) as staged:
        audit(staged.sql)
        return staged


@contextmanager
def _staging(files: Sequence[bytes]) -> Iterator[Staged]:
    """Closes the database only if something goes wrong."""
    staged = Staged()
    try:
        for data in files:
            with unpacking.text_of(data) as text:
                staged.read(text)
        yield staged
    except BaseException:
        staged.close()
        raise
