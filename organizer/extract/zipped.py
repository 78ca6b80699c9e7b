"""Tells the zipped formats apart by the parts they hold."""

from xml.etree.ElementTree import ParseError

from organizer.errors import Reason, Unreadable
from organizer.extract.archives import DAMAGE
from organizer.extract.result import Extracted
from organizer.extract.zip_parts import Parts

_IWORK_PARTS = frozenset({"Index/Document.iwa", "index.apxl", "buildVersionHistory.plist"})


def read(data: bytes) -> Extracted:
    try:
        parts = Parts(data)
        if "META-INF/container.xml" in parts.names:
            from organizer.extract import epub

            return epub.read(parts)
        if {"content.xml", "META-INF/manifest.xml"} <= parts.names:
            from organizer.extract import opendocument

            return opendocument.read(parts)
        if "[Content_Types].xml" in parts.names:
            from organizer.extract import office

            return office.read_zipped(data, parts)
        if parts.names & _IWORK_PARTS:
            from organizer.extract import iwork

            return iwork.read(parts)
    except (*DAMAGE, ParseError, RecursionError) as error:
        raise Unreadable(Reason.DAMAGED) from error
    raise Unreadable(Reason.NOT_A_DOCUMENT)
