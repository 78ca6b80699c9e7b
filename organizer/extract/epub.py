"""EPUB books: the chapters in reading order."""

import posixpath
from urllib.parse import unquote

from organizer.errors import Reason, Unreadable
from organizer.extract.decoding import decode
from organizer.extract.html import visible_text
from organizer.extract.result import Extracted, from_text
from organizer.extract.titles import first_title, opening_heading
from organizer.extract.zip_parts import Parts


def read(parts: Parts) -> Extracted:
    package_name = parts.tree("META-INF/container.xml").findall(".//{*}rootfile")[0].attrib["full-path"]
    package, folder = parts.tree(package_name), posixpath.dirname(package_name)
    names = {
        item.get("id"): posixpath.normpath(posixpath.join(folder, unquote(item.get("href", ""))))
        for item in package.iterfind("{*}manifest/{*}item")
    }
    spine = (names.get(entry.get("idref"), "") for entry in package.iterfind("{*}spine/{*}itemref"))
    chapters = [name for name in dict.fromkeys(spine) if name in parts.names]
    # Many free books encrypt their fonts, and only those.
    encrypted = parts.optional_tree("META-INF/encryption.xml").iterfind(".//{*}CipherReference")
    if any(unquote(part.get("URI", "")) in chapters for part in encrypted):
        raise Unreadable(Reason.COPY_PROTECTED)
    stated = {
        "author": "; ".join(creator.text or "" for creator in package.iterfind(".//{*}creator")),
        "date": package.findtext(".//{*}date"),
    }
    text = "\n\n".join(visible_text(decode(parts.read(name))) for name in chapters)
    return from_text(
        text, first_title(package.findtext(".//{*}title"), opening_heading(text)), "epub", stated
    )
