"""The files inside a zip or tar archive, or a single compressed file."""

import bz2
import gzip
import lzma
import tarfile
import zlib
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import partial
from io import BytesIO
from typing import IO, Any, NamedTuple
from zipfile import BadZipFile, ZipFile, ZipInfo

from organizer.errors import Reason, Unreadable
from organizer.extract.limits import LARGEST_FILE
from organizer.model.paths import name_of, split_name

# What these libraries raise on bad input.
DAMAGE = (
    BadZipFile, tarfile.TarError, zlib.error, lzma.LZMAError, EOFError, OSError, ValueError, LookupError,
    NotImplementedError, OverflowError,
)  # fmt: skip

ZIP_ENCRYPTED, _ZIP_NAMED_IN_UTF8 = 0x1, 0x800
_OPENER_BY_SIGNATURE: dict[bytes, Callable[[IO[bytes]], Any]] = {
    b"\x1f\x8b": gzip.open,
    b"BZh": bz2.open,
    b"\xfd7zXZ": lzma.open,
}


class Entry(NamedTuple):
    """`open` works until the next entry is asked for. A lone compressed file does not state its `size`."""

    name: str
    size: int | None
    open: Callable[[], IO[bytes]]


def entry_of(name: str, data: bytes) -> Entry:
    return Entry(name or "attachment", len(data), partial(BytesIO, data))


def entries(file: IO[bytes], name: str) -> Iterator[Entry]:
    """Regular files in order, without what macOS adds. May raise `DAMAGE` or `Unreadable`."""
    file.seek(0)
    start = file.read(8)
    file.seek(0)
    opener = next((opener for sign, opener in _OPENER_BY_SIGNATURE.items() if start.startswith(sign)), None)
    found = (
        _zip_entries(file)
        if start.startswith(b"PK")
        else _tar_entries(opener(file) if opener else file, name)
    )
    for entry in found:
        if not entry.name.startswith("__MACOSX/") and not name_of(entry.name).startswith(("._", ".DS_Store")):
            yield entry


def _zip_entries(file: IO[bytes]) -> Iterator[Entry]:
    with ZipFile(file) as archive:
        for info in archive.infolist():
            if not info.is_dir():
                yield Entry(_zip_name(info), info.file_size, partial(_open_zipped, archive, info))


def _zip_name(info: ZipInfo) -> str:
    """macOS writes UTF-8 without saying so."""
    if not info.flag_bits & _ZIP_NAMED_IN_UTF8 and not info.filename.isascii():
        with suppress(UnicodeError):
            return info.filename.encode("cp437").decode()
    return info.filename.replace("\\", "/")


def _open_zipped(archive: ZipFile, info: ZipInfo) -> IO[bytes]:
    if info.flag_bits & ZIP_ENCRYPTED:
        raise Unreadable(Reason.PASSWORD_PROTECTED)
    return archive.open(info)


def _tar_entries(file: IO[bytes], name: str) -> Iterator[Entry]:
    is_tar = file.read(tarfile.BLOCKSIZE)[257:262] == b"ustar" or ".tar" in name.lower()
    file.seek(0)
    if not is_tar:
        yield Entry(split_name(name_of(name))[0], None, lambda: file)
        return
    with tarfile.open(fileobj=file, mode="r:", errors="replace") as archive:
        for info in archive:
            # Even passing over a member means unpacking it.
            if info.offset_data + info.size > LARGEST_FILE:
                raise Unreadable(Reason.UNPACKS_TOO_LARGE)
            if info.isfile():
                yield Entry(info.name.removeprefix("./"), info.size, partial(_open_tarred, archive, info))


def _open_tarred(archive: tarfile.TarFile, info: tarfile.TarInfo) -> IO[bytes]:
    member = archive.extractfile(info)
    assert member is not None
    return member
