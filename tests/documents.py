"""Small real files of each format, built in memory."""

import struct
import tarfile
import textwrap
import zipfile
from collections.abc import Mapping, Sequence
from email.message import EmailMessage
from io import BytesIO
from xml.sax.saxutils import escape

_OPEN_XML = "http://schemas.openxmlformats.org"
_DUBLIN_CORE = 'xmlns:dc="http://purl.org/dc/elements/1.1/"'
_OASIS = "urn:oasis:names:tc:opendocument:xmlns"


def pdf(pages: Sequence[str], title: str | None = None, heading: str | None = None) -> bytes:
    """`title` goes in the metadata, `heading` in large type on the first page. Western text only."""
    contents = [_pdf_text(page, size=10, top=700) for page in pages]
    if heading:
        contents[0] = _pdf_text(heading, size=18, top=750) + contents[0]
    return pdf_from_contents(contents, title)


def scanned_pdf(text: str = "") -> bytes:
    """A page that holds only a picture of the text."""
    from pypdfium2 import PdfDocument

    with PdfDocument(pdf([text])) as source:
        page = source[0].render(scale=1700 / 792).to_pil().convert("L")
    picture = b"BI /W %d /H %d /BPC 8 /CS /G ID %s EI" % (*page.size, page.tobytes())
    return pdf_from_contents([b"612 0 0 792 0 0 cm " + picture])


def locked_pdf() -> bytes:
    """Its keys match no empty password, which is all that a reader can tell of a locked file."""
    key = b"<%s>" % (b"ab" * 32)
    lock = b"/Encrypt << /Filter /Standard /V 1 /R 2 /P -4 /O %s /U %s >> /ID [<01> <01>]" % (key, key)
    return pdf(["Secret"]).replace(b"/Root", lock + b" /Root")


def pdf_from_contents(
    contents: Sequence[bytes],
    title: str | None = None,
    *,
    font: bytes = b"/Subtype /Type1 /BaseFont /Helvetica /Encoding /WinAnsiEncoding",
    catalog: bytes = b"",
    page: bytes = b"",
    more: Sequence[bytes] = (),
) -> bytes:
    """One page for each content stream, with the font /F.

    `catalog` and `page` are more keys for those dictionaries. Objects in `more` follow the pages.
    """
    kids = b" ".join(b"%d 0 R" % (5 + 2 * number) for number in range(len(contents)))
    objects = [
        b"<< /Type /Catalog /Pages 2 0 R %s>>" % catalog,
        b"<< /Type /Pages /Kids [%s] /Count %d >>" % (kids, len(contents)),
        b"<< /Type /Font %s >>" % font,
        b"<< /Title <feff%s> >>" % title.encode("utf-16-be").hex().encode() if title else b"<< >>",
    ]
    for content in contents:
        objects.append(
            b"<< /Type /Page /Parent 2 0 R /MediaBox [0 0 612 792] /Resources << /Font << /F 3 0 R >> >> "
            b"/Contents %d 0 R %s>>" % (len(objects) + 2, page)
        )
        objects.append(b"<< /Length %d >>\nstream\n%s\nendstream" % (len(content), content))
    objects += more
    body, table = b"%PDF-1.4\n%\xe2\xe3\xcf\xd3\n", b"xref\n0 %d\n0000000000 65535 f \n" % (len(objects) + 1)
    for number, value in enumerate(objects, 1):
        table += b"%010d 00000 n \n" % len(body)
        body += b"%d 0 obj\n%s\nendobj\n" % (number, value)
    trailer = b"trailer\n<< /Size %d /Root 1 0 R /Info 4 0 R >>\n" % (len(objects) + 1)
    return body + table + trailer + b"startxref\n%d\n%%%%EOF\n" % len(body)


def _pdf_text(text: str, size: int, top: int) -> bytes:
    lines = [
        line
        for paragraph in text.splitlines()
        for line in textwrap.wrap(paragraph, 950 // size, break_on_hyphens=False) or [""]
    ]
    shown = b" ".join(b"<%s> Tj T*" % line.encode("cp1252").hex().encode() for line in lines)
    return b"BT /F %d Tf %d TL 72 %d Td %s ET\n" % (size, size + 4, top, shown)


def zipped(parts: Mapping[str, str | bytes]) -> bytes:
    buffer = BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        for name, content in parts.items():
            method = zipfile.ZIP_STORED if name == "mimetype" else zipfile.ZIP_DEFLATED
            archive.writestr(zipfile.ZipInfo(name), content, method)
    return buffer.getvalue()


def tarred(members: Mapping[str, bytes], compression: str = "") -> bytes:
    buffer = BytesIO()
    with tarfile.open(fileobj=buffer, mode=f"w:{compression}") as archive:
        for name, content in members.items():
            info = tarfile.TarInfo(name)
            info.size = len(content)
            archive.addfile(info, BytesIO(content))
    return buffer.getvalue()


def compound_file(streams: Mapping[str, bytes]) -> bytes:
    """The container of .msg and .xls, with "/" between storages. Up to about 50 KB."""
    free, end, sector, small = 0xFFFFFFFF, 0xFFFFFFFE, 512, 64
    paths = sorted({"/".join(name.split("/")[:depth]) for name in streams for depth in range(9)})
    numbers = {path: number for number, path in enumerate(paths)}

    def chain(table: list[int], size: int, unit: int) -> int:
        first, count = len(table), -(-size // unit)
        table += [*range(first + 1, first + count), end][:count]
        return first if count else end

    def padded(data: bytes, unit: int) -> bytes:
        return data + bytes(-len(data) % unit)

    def packed(table: list[int]) -> bytes:
        return struct.pack("<128I", *table, *[free] * (128 - len(table)))

    table, small_table = [0xFFFFFFFD, end], []
    short = {name: data for name, data in streams.items() if len(data) < 4096}
    starts = {name: chain(small_table, len(data), small) for name, data in short.items()}
    long = {"": b"".join(padded(data, small) for data in short.values())}
    long |= {name: data for name, data in streams.items() if name not in short}
    starts |= {name: chain(table, len(data), sector) for name, data in long.items()}
    directory = b""
    for path in paths:
        parent, _, name = path.rpartition("/")
        later = [numbers[other] for other in paths if other > path]
        sibling = next((n for n in later if path and paths[n].rpartition("/")[0] == parent), free)
        child = next((n for n in later if paths[n].rpartition("/")[0] == path), free)
        label, kind = (name or "Root Entry").encode("utf-16-le"), 2 if path in streams else 1 if path else 5
        size = len((long | short).get(path, b""))
        fields = label, len(label) + 2, kind, 1, free, sibling, child, starts.get(path, 0), size
        directory += struct.pack("<64sHBB3I36xIQ", *fields)
    layout = 1, chain(table, len(directory), sector), 4096, 1, 1, end, 0, 0, *[free] * 108
    header = bytes.fromhex("d0cf11e0a1b11ae1") + struct.pack(
        "<16x5H10xII4x114I", 62, 3, 0xFFFE, 9, 6, *layout
    )
    body = b"".join(padded(data, sector) for data in [*long.values(), directory])
    return header + packed(table) + packed(small_table) + body


def docx(text: str, title: str | None = None) -> bytes:
    paragraphs = "".join(f"<w:p><w:r><w:t>{escape(line)}</w:t></w:r></w:p>" for line in text.splitlines())
    return zipped(
        {
            "[Content_Types].xml": f'<Types xmlns="{_OPEN_XML}/package/2006/content-types">'
            '<Default Extension="rels" ContentType="application/vnd.openxmlformats-'
            'package.relationships+xml"/>'
            '<Override PartName="/word/document.xml" ContentType="application/vnd.openxmlformats-'
            'officedocument.wordprocessingml.document.main+xml"/>'
            '<Override PartName="/docProps/core.xml" ContentType="application/vnd.openxmlformats-'
            'package.core-properties+xml"/></Types>',
            "_rels/.rels": f'<Relationships xmlns="{_OPEN_XML}/package/2006/relationships">'
            f'<Relationship Id="a" Type="{_OPEN_XML}/officeDocument/2006/relationships/officeDocument" '
            'Target="word/document.xml"/>'
            f'<Relationship Id="b" Type="{_OPEN_XML}/package/2006/relationships/metadata/core-properties" '
            'Target="docProps/core.xml"/></Relationships>',
            "word/document.xml": f'<w:document xmlns:w="{_OPEN_XML}/wordprocessingml/2006/main">'
            f"<w:body>{paragraphs}</w:body></w:document>",
            "docProps/core.xml": f'<coreProperties xmlns="{_OPEN_XML}/package/2006/metadata/core-properties" '
            f"{_DUBLIN_CORE}><dc:title>{escape(title or '')}</dc:title></coreProperties>",
        }
    )


def opendocument(body: str, kind: str = "text", title: str = "", manifest: str = "") -> bytes:
    """`body` is markup with the prefix `text:`; `kind` is text, spreadsheet or presentation."""
    names = f'xmlns:office="{_OASIS}:office:1.0" xmlns:text="{_OASIS}:text:1.0" {_DUBLIN_CORE}'
    return zipped(
        {
            "mimetype": f"application/vnd.oasis.opendocument.{kind}",
            "META-INF/manifest.xml": f'<manifest xmlns="{_OASIS}:manifest:1.0">{manifest}</manifest>',
            "meta.xml": f"<office:document-meta {names}><office:meta><dc:title>{escape(title)}</dc:title>"
            "</office:meta></office:document-meta>",
            "content.xml": f"<office:document-content {names}><office:body><office:{kind}>{body}"
            f"</office:{kind}></office:body></office:document-content>",
        }
    )


def odt(text: str, title: str = "") -> bytes:
    return opendocument(
        "".join(f"<text:p>{escape(line)}</text:p>" for line in text.splitlines()), title=title
    )


def epub(chapters: Sequence[str], title: str = "", extra_parts: Mapping[str, str] | None = None) -> bytes:
    numbers = range(len(chapters))
    items = "".join(f'<item id="c{number}" href="part%20{number}.xhtml"/>' for number in reversed(numbers))
    spine = "".join(f'<itemref idref="c{number}"/>' for number in numbers)
    return zipped(
        {
            "mimetype": "application/epub+zip",
            "META-INF/container.xml": f'<container xmlns="{_OASIS}:container"><rootfiles>'
            '<rootfile full-path="book/package.opf"/></rootfiles></container>',
            "book/package.opf": f'<package xmlns="http://www.idpf.org/2007/opf" {_DUBLIN_CORE}>'
            f"<metadata><dc:title>{escape(title)}</dc:title></metadata>"
            f"<manifest>{items}</manifest><spine>{spine}</spine></package>",
            **{f"book/part {number}.xhtml": html(chapters[number]) for number in numbers},
            **(extra_parts or {}),
        }
    )


def html(text: str, title: str = "") -> bytes:
    paragraphs = "".join(f"<p>{escape(line)}</p>\n" for line in text.splitlines() if line)
    head = f'<head><meta charset="utf-8"><title>{escape(title)}</title></head>'
    return f"<!DOCTYPE html>\n<html>\n{head}\n<body>\n{paragraphs}</body>\n</html>\n".encode()


def rtf(text: str) -> bytes:
    units = memoryview(text.encode("utf-16-le")).cast("h")
    body = "".join(
        "\\par\n" if unit == 10 else chr(unit) if 32 <= unit < 127 and unit not in b"\\{}" else f"\\u{unit}?"
        for unit in units
    )
    return f"{{\\rtf1\\ansi\\deff0{{\\fonttbl{{\\f0 Helvetica;}}}}\n{body}}}\n".encode()


def eml(text: str, subject: str, sender: str = "sender@example.com") -> bytes:
    message = EmailMessage()
    message["From"], message["To"], message["Subject"] = sender, "me@example.com", subject
    message.set_content(text)
    return message.as_bytes()
