"""From bytes to text, going by a file's content and never by its name."""

import codecs
import gzip
import io
import re
import zipfile
import zlib
from collections.abc import Callable, Iterator
from functools import partial
from typing import IO, cast

from campaign.files.faults import BadFile

MIB = 2**20
LARGEST_FILE = 10 * MIB
LARGEST_UNPACKED = 100 * MIB

Opener = Callable[[], IO[bytes]]

_MOST_ZIP_ENTRIES = 1_000
_DAMAGE = (OSError, EOFError, ValueError, RuntimeError, zlib.error, zipfile.BadZipFile)
_MARKS = {  # UTF-32's mark starts with UTF-16's, so it comes first.
    (codecs.BOM_UTF32_LE, codecs.BOM_UTF32_BE): "utf-32",
    (codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE): "utf-16",
    (codecs.BOM_UTF8,): "utf-8-sig",
}
_ACCENT_IN_UTF8 = re.compile(rb"[\xc3\xc5][\x80-\xbf]|\xe2\x80[\x80-\xbf]")
# Other old encodings, read as Windows-1252, give symbols inside words or words of accents alone.
_NOT_WESTERN = re.compile(r"[a-z][‚ƒ„†‡ˆ‰‹Ž˜›Ÿ¡¢¤¥³¹][a-z]|[À-ÿ]{4}")  # noqa: RUF001

_DAMAGED = "The file is damaged, cut short or locked with a password. Save it again."
_SAVE_AS = "Save it as CSV UTF-8 or xlsx."


def check_size(size: int) -> None:
    if size > LARGEST_FILE:
        raise BadFile.because(f"A file is at most {LARGEST_FILE // MIB} MiB. Split or gzip it.")


def is_workbook(data: bytes) -> bool:
    return data.startswith(b"PK\x03\x04") and "[Content_Types].xml" in _zip(data).namelist()


def text_of(data: bytes) -> IO[str]:
    """The text of a plain, gzipped or zipped file, as a stream: it is never whole in memory."""
    opener = _opener(data)
    try:
        _check_unpacked(sum(map(len, _chunks(opener))))
        return io.TextIOWrapper(opener(), _encoding(opener), newline="")
    except _DAMAGE:
        raise BadFile.because(_DAMAGED) from None


def _opener(data: bytes) -> Opener:
    if data.startswith(b"\x1f\x8b"):
        return lambda: cast(IO[bytes], gzip.GzipFile(fileobj=io.BytesIO(data)))
    if data.startswith(b"\xd0\xcf\x11\xe0"):
        raise BadFile.because(f"That is an old xls workbook, or it has a password. {_SAVE_AS}")
    if not data.startswith(b"PK\x03\x04"):
        return partial(io.BytesIO, data)
    archive = _zip(data)
    names = [n for n in archive.namelist() if not n.endswith("/") and "__MACOSX/" not in n]
    if len(names) != 1:
        raise BadFile.because(f"That is a zip of several files, or an ods workbook. {_SAVE_AS}")
    return partial(archive.open, names[0])


def _zip(data: bytes) -> zipfile.ZipFile:
    # Opening a zip loads its whole directory, so the entries are counted first.
    if data.count(b"PK\x01\x02") > _MOST_ZIP_ENTRIES:
        raise BadFile.because(f"A zip or workbook has at most {_MOST_ZIP_ENTRIES:,} files inside.")
    try:
        archive = zipfile.ZipFile(io.BytesIO(data))
    except _DAMAGE:
        raise BadFile.because(_DAMAGED) from None
    # zipfile stops at an entry's declared size, but only Deflate gets there in bounded steps.
    methods = {entry.compress_type for entry in archive.infolist()}
    if not methods <= {zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED}:
        raise BadFile.because("That zip is compressed in an unusual way. Send it unzipped.")
    _check_unpacked(sum(entry.file_size for entry in archive.infolist()))
    return archive


def _check_unpacked(size: int) -> None:
    if size > LARGEST_UNPACKED:
        raise BadFile.because(f"A file is at most {LARGEST_UNPACKED // MIB} MiB unpacked.")


def _chunks(opener: Opener) -> Iterator[bytes]:
    """Stops just past the limit, however much more there is."""
    with opener() as stream:
        while stream.tell() <= LARGEST_UNPACKED and (chunk := stream.read(MIB)):
            yield chunk


def _encoding(opener: Opener) -> str:
    start = next(_chunks(opener), b"")
    declared = next((name for marks, name in _MARKS.items() if start.startswith(marks)), None)
    if declared is None and start[:20].count(0) > 2:  # UTF-16 with no mark.
        declared = "utf-16-be" if start[0:100:2].count(0) > start[1:100:2].count(0) else "utf-16-le"
    if _decodes(opener, declared or "utf-8"):
        return declared or "utf-8"
    if declared or not _decodes(opener, "cp1252"):
        raise BadFile.because(f"That is not text in UTF-8, UTF-16 or Windows-1252. {_SAVE_AS}")
    for chunk in _chunks(opener):
        if _ACCENT_IN_UTF8.search(chunk):
            raise BadFile.because(f"The file mixes UTF-8 with another encoding. {_SAVE_AS}")
        if garbled := _NOT_WESTERN.search(chunk.decode("cp1252")):
            raise BadFile.because(
                f"The file's encoding is unclear: part of it reads “{garbled[0]}”. {_SAVE_AS}"
            )
    return "cp1252"


def _decodes(opener: Opener, encoding: str) -> bool:
    try:
        return not any("\0" in text for text in codecs.iterdecode(_chunks(opener), encoding))
    except UnicodeError:
        return False
