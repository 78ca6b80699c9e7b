"""Which names in one folder belong together."""

import re
from collections.abc import Callable, Collection, Iterable, Iterator

from organizer.model import extension_of, split_name
from organizer.text.filenames import name_key

# What browsers append, in their own language, to the folder that they save beside a page.
PAGE_FOLDER = re.compile(
    r"(.+)[_.-](files|fichiers|dateien|bestanden|archivos|arquivos|ficheiros|file|filer|pliki|soubory|"
    r"tiedostot|elemei|dosyalar|assets)",
    re.IGNORECASE,
)
# One volume of an archive: x.part1.rar, x.7z.001, x.tar.gz.aa, x.r00, x.z01.
_VOLUME = re.compile(
    r"(.+?)(?:\.part\d{1,4}\.(?:rar|exe)|\.(?:7z|zip|rar|iso|(?:tar\.)?(?:gz|xz|bz2|zst)|tar|tgz)"
    r"\.(?:\d{2,4}|a[a-z])|\.[rz]\d\d|\.00\d)",
    re.IGNORECASE | re.DOTALL,
)
_ARCHIVES = frozenset({"rar", "zip", "par2", "sfv"})
_PAGES = ("html", "htm", "xhtml", "md")
_PAPERS = ("pdf", "epub", "djvu", "docx", "doc", "odt", "tex", "html")
_CITATIONS, _NOTES = frozenset({"bib", "ris", "enw", "nbib"}), ("md", "org")
_PHOTOS = ("jpg", "jpeg", "heic", "tif", "tiff", "png", "dng", "cr2", "cr3", "nef", "arw", "pdf")
_VIDEOS = ("mkv", "mp4", "avi", "mov", "webm", "m4v")
# Kinds of file that exist only for the sake of another, with the kinds that they serve, likeliest first.
_SERVES = {
    **dict.fromkeys([*_CITATIONS, "opf"], _PAPERS),
    **dict.fromkeys(["xmp", "aae", "pp3", "dop", "dng", "cr2", "cr3", "nef", "arw"], _PHOTOS),
    **dict.fromkeys(["srt", "vtt", "ass", "sub", "idx", "nfo"], _VIDEOS),
    **dict.fromkeys(["cue", "lrc"], ("flac", "mp3", "wav", "ape", "bin")),
    **dict.fromkeys(["aux", "bbl", "blg", "toc", "fls", "dvi"], ("tex",)),
    **dict.fromkeys(["shx", "dbf", "prj", "cpg"], ("shp",)),
    "tex": ("pdf",),
}
# Names that programs give, and people who are in a hurry, in the main European languages.
_COMMON_WORDS = frozenset(
    name_key(
        "the of my new old copy final draft v version untitled unnamed unknown noname document "
        "documents doc docs file text textdocument microsoft word pdf download attachment scan scanned "
        "image img photo picture print output out export data index page main default temp tmp test sample "
        "example note notes readme todo info misc stuff book sheet presentation slides report paper article "
        "fulltext full preview view content summary letter mail email message invoice bill receipt "
        "statement ticket order form list contract cv resume manual "
        "neu neues neuer kopie von unbenannt dokument textdokument datei anhang bild notizen bericht brief "
        "rechnung kontoauszug beleg vertrag "
        "nouveau copie de sans titre texte fichier pièce jointe téléchargement rapport lettre facture relevé "
        "nuevo nuovo novo copia cópia di sin senza sem título titolo documento texto testo archivo arquivo "
        "descarga allegato adjunto notas informe carta factura fattura fatura recibo "
        "nieuw naamloos bestand bijlage factuur faktura plik bez nazwy документ новый текстовый файл"
    ).split()
)
_WORDS_AND_NUMBERS = re.compile(r"\d+|[^\d\s_.,()\[\]-]+")
# Counters up to this length are in every folder; a longer number is a serial, which tells.
_LONGEST_COUNTER = 2
# A LaTeX run leaves a dozen files of one stem. Far more are a series, such as `msg.a1F3`, and unrelated.
MOST_NAMESAKES = 30


def namesakes(files: Collection[str], folders: Iterable[str]) -> Iterator[tuple[str, list[str]]]:
    """The files that share a stem, with the folder of any saved page among them."""
    by_stem: dict[str, list[str]] = {}
    for name in files:
        by_stem.setdefault(name_key(_stem(name, files)), []).append(name)
    for name in folders:
        if page := PAGE_FOLDER.fullmatch(name):
            members = by_stem.get(name_key(page[1]), [])
            if any(extension_of(member) in _PAGES for member in members):
                members.append(name)
    return ((stem, members) for stem, members in by_stem.items() if len(members) > 1)


def units(stem: str, names: list[str], linked: Callable[[str, str], bool]) -> list[list[str]]:
    """A telling stem joins all its namesakes. Under a common one, such as `document`, each needs evidence."""
    volumes = {name for name in names if is_volume(name)}
    if len(names) - len(volumes) > MOST_NAMESAKES:
        return [sorted(volumes)] if len(volumes) > 1 else []
    if not _is_common(stem):
        return [names]
    # One volume stands for them all, of which there may be thousands.
    further = sorted(volumes)[1:]
    names = [name for name in names if name not in volumes] + sorted(volumes)[:1]
    groups = {name: [name] for name in names}
    for name in names:
        for other in {*_partners(name, names), *(each for each in names if linked(name, each))}:
            if groups[other] is not groups[name]:
                groups[name] += groups[other]
                groups.update(dict.fromkeys(groups[other], groups[name]))
    if further:
        groups[names[-1]] += further
    return [group for name, group in groups.items() if len(group) > 1 and name == group[0]]


def is_volume(name: str) -> bool:
    return _VOLUME.fullmatch(name) is not None


def _stem(name: str, present: Collection[str]) -> str:
    stem = split_name(name)[0]
    if ("." in stem or name[-1].isdigit()) and (volume := _VOLUME.fullmatch(name)):
        return volume[1]
    # A sidecar such as `p.pdf.xmp` goes with `p.pdf`.
    return _stem(stem, present) if stem != name and stem in present else stem


def _is_common(stem: str) -> bool:
    return all(
        len(part) <= _LONGEST_COUNTER if part.isdigit() else part in _COMMON_WORDS
        for part in _WORDS_AND_NUMBERS.findall(stem)
    )


def _partners(name: str, names: list[str]) -> list[str]:
    if is_volume(name):
        return [other for other in names if extension_of(other) in _ARCHIVES]
    if (stem := split_name(name)[0]) != name and stem in names:
        return [stem]
    served_kinds = _PAGES if PAGE_FOLDER.fullmatch(name) else _SERVES.get(extension_of(name), ())
    # Whoever named a citation after a paper did the same for the notes on it.
    if extension_of(name) in _NOTES and not _CITATIONS.isdisjoint(map(extension_of, names)):
        served_kinds = _PAPERS
    for kind in served_kinds:
        if served := [other for other in names if other != name and extension_of(other) == kind]:
            return served
    return []
