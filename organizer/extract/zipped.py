"""Tells the zipped formats apart by the parts they hold."""

import zlib
from xml.etree.ElementTree import ParseError
from zipfile import BadZipFile

from organizer.errors import Reason, Unreadable
from organizer.extract.archive import Archive
from organizer.extract.result import Extracted

# What zipfile and the XML parser raise on bad input; a missing part is a KeyError.
_DAMAGE = (
    BadZipFile, zlib.error, ParseError, LookupError, ValueError, EOFError, OSError, NotImplementedError,
    RecursionError,
)  # fmt: skip


def read(data: bytes) -> Extracted:
    try:
        archive = Archive(data)
        if "META-INF/container.xml" in archive.names:
            from organizer.extract import epub

            return epub.read(archive)
        if {"content.xml", "META-INF/manifest.xml"} <= archive.names:
            from organizer.extract import opendocument

            return opendocument.read(archive)
        if "[Content_Types].xml" in archive.names:
            from organizer.extract import office

            return office.read_zipped(data, archive)
    except _DAMAGE as error:
        raise Unreadable(Reason.DAMAGED) from error
    raise Unreadable(Reason.NOT_A_DOCUMENT)
