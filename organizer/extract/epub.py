"""EPUB books: the chapters in reading order."""

import posixpath
from urllib.parse import unquote

from organizer.errors import Reason, Unreadable
from organizer.extract.archive import Archive
from organizer.extract.decoding import decode
from organizer.extract.html import visible_text
from organizer.extract.result import Extracted, from_text
from organizer.extract.titles import first_title, opening_heading


def read(archive: Archive) -> Extracted:
    package_name = archive.tree("META-INF/container.xml").findall(".//{*}rootfile")[0].attrib["full-path"]
    package, folder = archive.tree(package_name), posixpath.dirname(package_name)
    names = {
        item.get("id"): posixpath.normpath(posixpath.join(folder, unquote(item.get("href", ""))))
        for item in package.iterfind("{*}manifest/{*}item")
    }
    spine = (names.get(entry.get("idref"), "") for entry in package.iterfind("{*}spine/{*}itemref"))
    chapters = [name for name in spine if name in archive.names]
    # Many free books encrypt their fonts, and only those.
    encrypted = archive.optional_tree("META-INF/encryption.xml").iterfind(".//{*}CipherReference")
    if any(unquote(part.get("URI", "")) in chapters for part in encrypted):
        raise Unreadable(Reason.COPY_PROTECTED)
    text = "\n\n".join(visible_text(decode(archive.read(name))) for name in chapters)
    return from_text(text, first_title(package.findtext(".//{*}title"), opening_heading(text)), "epub")
