"""Who wrote a paper or a book: the names under its title, and metadata that agrees with the page."""

import re
from collections.abc import Iterator
from itertools import islice, pairwise
from typing import NamedTuple

from organizer.extract.titles import first_title
from organizer.facts.people import is_initial, is_institution, names_in, stated_names, surname
from organizer.text.words import searchable

# Lines. The first author comes this soon after the title, past a subtitle; the last within the second.
_LINES_TO_FIRST, _LINES_TO_LAST = 6, 60
# A cover sheet and a running head may each show the title before the real title page does.
_TITLES_TRIED = 4
# A line with this many lower-case words is running text.
_PROSE_WORDS = 6
_LONGEST_LINE = 300

_BODY_HEADING = re.compile(
    r"[\W\d]*(?:abstract|summary|introduction|contents|key ?words|résumé|zusammenfassung|resumen"
    r"|supervis|advis[eo]r|thesis committee|edited by|translated by)",
    re.IGNORECASE,
)
_BY = re.compile(r"(?:^(?i:(?:written )?by|authors?:|von(?= \w+ \w)|par|por)|\. By)(?:\s+|$)")
_ADDRESS = re.compile(r"(?:[{\[][^{}\[\]]*[}\]]\s*|[^\s@]*+)@\S+|https?://\S+")
_MAILBOX = re.compile(r"(?<![\w.,-])(?:[a-z0-9._-]++[,|] ?)*+[\w.-]++[}\] ]*+@")
_RANK = re.compile(
    r"\b(?:(?:Prof|Dr|Mrs?|Ms)\.|Ph\.?D\.?|M\.D\.|MD\b"
    r"|(?i:(?:(?:senior|student|life|associate) )?(?:member|fellow), ieee))"
)
_STRAY_ACCENT = re.compile(" +[\u0300-\u036f](?: (?=[a-z]))?|[\u02c6-\u02dd]")
# Commas, conjunctions, and the marks that refer to an affiliation.
_SEPARATOR = re.compile(r"\s(?:and|AND|und|et)\s|(?<=\w\w) [a-z](?![\w.'’])|[^\w\s.'’-]|\d|\t")
_BROKEN_LIST = re.compile(r"\w \w+, \w+ \w+, [A-Z][a-z]+$")
_LIST_GOING_ON = re.compile(r"[A-Z]\w+\W*, .*(?:,|\band)$")
_GLUED_INITIAL = re.compile(r"(?<=[A-Z]\.)(?=[A-Z][a-z])|\s(?=\.)")
_FIGURES = re.compile(r"\d+")
_LETTER_MARK = re.compile(r"(?:^| )([a-h])[A-Z][a-z]")
_LOWER_WORD = re.compile(r"(?<!\S)[a-z]{3,}(?![^\s,.])")


def find_authors(text: str, title: str, stated: str, is_scholarly: bool) -> tuple[str, ...]:
    """Unless it `is_scholarly`, names under a heading need more to show that they are its authors'."""
    lines = list(filter(None, map(str.strip, text.splitlines())))
    shown = _shown(stated_names(stated), text)
    for end in islice(_title_ends(lines, title), _TITLES_TRIED):
        block = _rejoined(_front_matter(lines[end : end + _LINES_TO_LAST]))
        if names := _names_under_title(block, text, is_scholarly or bool(shown)):
            # Metadata spells accents better, but often names only whoever made the file.
            is_same = len(shown) >= len(names) and squeezed(surname(shown[0])) == squeezed(surname(names[0]))
            return tuple(shown if is_same else names)
    return tuple(shown if is_scholarly else ())


def title_over_authors(text: str) -> str:
    """The line above the first names, for a title that is set no larger than the text."""
    lines = list(_front_matter([line.strip() for line in text.splitlines() if line.strip()][:_LINES_TO_LAST]))
    for above, line in pairwise(lines[: 2 * _LINES_TO_FIRST]):
        names, is_whole = _names_on(line)
        if names and is_whole and not _are_common_words(names, text):
            return "" if any(map(str.isdigit, above)) or above[0].islower() else first_title(above)
    return ""


def is_a_name(heading: str, text: str) -> bool:
    names, is_whole = _names_on(heading)
    return is_whole and not _are_common_words(names, text)


def squeezed(text: str) -> str:
    return searchable(text).replace(" ", "")


def _shown(names: list[str], text: str) -> list[str]:
    """The stated names, if they are names and the text has each."""
    if not names or not all(map(names_in, names)):
        return []
    words = squeezed(text)
    return names if all(squeezed(surname(name)) in words for name in names) else []


def _title_ends(lines: list[str], title: str) -> Iterator[int]:
    """The line after each place where the title stands on lines of its own."""
    # Without figures, which may be the marks of footnotes.
    wanted = _FIGURES.sub("", squeezed(title))
    first_word = next(iter(title.lower().split()), "")[:3]
    for start, line in enumerate(lines if wanted else ()):
        if first_word not in line.lower():
            continue
        seen = ""
        for end in range(start, min(start + _LINES_TO_FIRST, len(lines))):
            seen += _FIGURES.sub("", squeezed(lines[end]))
            if seen == wanted:
                yield end + 1
            if len(seen) >= len(wanted) or not wanted.startswith(seen):
                break


def _front_matter(lines: list[str]) -> Iterator[str]:
    for line in (line[:_LONGEST_LINE] for line in lines):
        if _BODY_HEADING.match(line) or len(_LOWER_WORD.findall(line)) >= _PROSE_WORDS:
            return
        yield line


def _rejoined(lines: Iterator[str]) -> list[str]:
    """A raised mark ends a line for PDFium, and a long list of names may break inside one."""
    joined: list[str] = []
    for line in lines:
        if joined and (line.startswith(",") or _BROKEN_LIST.search(joined[-1])):
            joined[-1] += f" {line}"
        else:
            joined.append(line)
    return joined


class _Line(NamedTuple):
    """A line of front matter. `is_whole` if it holds nothing but its `names`."""

    text: str
    names: list[str]
    is_whole: bool


def _names_under_title(block: list[str], text: str, is_trusted: bool) -> list[str]:
    mailboxes = searchable(" ".join(_MAILBOX.findall("\n".join(line for line in block if "@" in line))))
    lines = [_Line(line, *_names_on(line)) for line in ("", *block, "")]
    names: list[str] = []
    in_byline = True
    for number, (above, line, below) in enumerate(zip(lines, lines[1:], lines[2:], strict=False)):
        if not line.names:
            in_byline = not names or (in_byline and line.is_whole)
        elif names:
            is_listed = in_byline and _continues_byline(line, below, len(names), text)
            names += [name for name in line.names if is_listed or _is_vouched_for(name, line, mailboxes)]
            in_byline = in_byline and line.is_whole
        elif number < _LINES_TO_FIRST:
            is_announced = _BY.search(line.text) or _BY.fullmatch(above.text)
            is_certain = is_announced or _has_mailbox(line.names[0], mailboxes)
            if is_certain or _starts_byline(line, below, text, is_trusted):
                # Where a list began on a line that could not be read, these are not its first names.
                if _LIST_GOING_ON.search(above.text):
                    break
                names, in_byline = list(line.names), line.is_whole
    return _without_letter_marks(list(dict.fromkeys(names)), block)


def _without_letter_marks(names: list[str], block: list[str]) -> list[str]:
    """Raised letters that refer to "aUniversity" and "bInstitute" come out as part of the surnames."""
    marks = {mark for line in block for mark in _LETTER_MARK.findall(line)}
    is_marked = "a" in marks and all(name[-1] in marks for name in names) and names and names[0][-1] == "a"
    return [name[:-1] for name in names] if is_marked else names


def _starts_byline(line: _Line, below: _Line, text: str, is_trusted: bool) -> bool:
    both = f"{line.text} {below.text}"
    is_placed = is_institution(both) or "@" in both or (is_trusted and (line.is_whole or len(line.names) > 1))
    return is_placed and not _are_common_words(line.names, text)


def _continues_byline(line: _Line, below: _Line, so_far: int, text: str) -> bool:
    if len(line.names) > 1:
        return True
    is_among_names = so_far > 1 or bool(below.names) or is_institution(below.text)
    return line.is_whole and is_among_names and not _are_common_words(line.names, text)


def _is_vouched_for(name: str, line: _Line, mailboxes: str) -> bool:
    """Below an affiliation, "Palo Alto" looks as much like a name as any."""
    is_affiliated = line.text.startswith(f"{name},") and is_institution(line.text)
    return is_affiliated or _has_mailbox(name, mailboxes) or any(map(is_initial, name.split()))


def _names_on(line: str) -> tuple[list[str], bool]:
    """The names that a line starts with, and whether it holds nothing else."""
    if by := _BY.search(line):
        line = line[by.end() :]
    line = _RANK.sub(",", _STRAY_ACCENT.sub("", _ADDRESS.sub(",", line) if "@" in line else line))
    names: list[str] = []
    for run in _SEPARATOR.split(f" {_GLUED_INITIAL.sub(lambda gap: '' if gap[0] else ' ', line)} "):
        if len(run := run.strip(" .-'’")) > 1 and run.lower() not in ("jr", "and"):
            if not (found := names_in(run)):
                # After "by" a name is certain, though its affiliation may follow without a comma.
                return names or (names_in(" ".join(run.split()[:2])) if by else []), False
            names += found
    return names, True


def _has_mailbox(name: str, mailboxes: str) -> bool:
    return any(len(word) > 2 and word in mailboxes for word in searchable(name).split())


def _are_common_words(names: list[str], text: str) -> bool:
    """Whether the text also writes most of these words in lower case, as it would those of a subtitle."""
    words = [word.lower() for word in " ".join(names).split() if word[0].isupper() and not is_initial(word)]
    return not words or 2 * sum(f" {word} " in text for word in words) > len(words)
