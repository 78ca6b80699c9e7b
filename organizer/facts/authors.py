"""Who wrote a paper or a book: the names under its title, and metadata that agrees with the page."""

import re
from collections.abc import Iterator
from itertools import islice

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
    r"\b(?:(?:Prof|Dr|Mrs?|Ms)\.|Ph\.?D\.?|M\.D\.|MD\b|(?i:(?:(?:senior|student|life) )?(?:member|fellow), ieee))"
)
_STRAY_ACCENT = re.compile(" +[\u0300-\u036f]|[\u02c6-\u02dd]")
# Commas, conjunctions, and the marks that refer to an affiliation.
_SEPARATOR = re.compile(r"\s(?:and|AND|und|et)\s|(?<=\w\w) [a-z](?![\w.'’])|[^\w\s.'’-]|\d|\t")
_BROKEN_LIST = re.compile(r"\w \w+, \w+ \w+, [A-Z][a-z]+$")
_GLUED_INITIAL = re.compile(r"(?<=[A-Z]\.)(?=[A-Z][a-z])|\s(?=\.)")
_LOWER_WORD = re.compile(r"(?<!\S)[a-z]{3,}(?![^\s,.])")


def find_authors(text: str, title: str, stated: str, is_scholarly: bool) -> tuple[str, ...]:
    """Unless it `is_scholarly`, names under a heading need more to show that they are its authors'."""
    lines = [line.strip()[:_LONGEST_LINE] for line in text.splitlines() if line and not line.isspace()]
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
    for above, line in zip(lines, lines[1 : 2 * _LINES_TO_FIRST], strict=False):
        names, is_whole = _names_on(line[:_LONGEST_LINE])
        if names and is_whole and not _are_common_words(names, text):
            return "" if any(map(str.isdigit, above)) or above[0].islower() else first_title(above)
    return ""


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
    wanted = squeezed(title)
    first_word = next(iter(title.lower().split()), "")[:3]
    for start, line in enumerate(lines if wanted else ()):
        if first_word not in line.lower():
            continue
        seen = ""
        for end in range(start, min(start + _LINES_TO_FIRST, len(lines))):
            seen += squeezed(lines[end])
            if seen.rstrip("0123456789") == wanted.rstrip("0123456789"):
                yield end + 1
            if len(seen) >= len(wanted) or not wanted.startswith(seen):
                break


def _front_matter(lines: list[str]) -> Iterator[str]:
    for line in lines:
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


def _names_under_title(block: list[str], text: str, is_trusted: bool) -> list[str]:
    addresses = searchable(" ".join(_MAILBOX.findall("\n".join(line for line in block if "@" in line))))
    names: list[str] = []
    in_byline = True
    for number, line in enumerate(block):
        found, is_whole = _names_on(line)
        following = " ".join(block[number + 1 : number + 2])
        if not names:
            if number >= _LINES_TO_FIRST:
                break
            is_announced = bool(_BY.search(line) or (number and _BY.fullmatch(block[number - 1])))
            if not found or not (is_announced or _has_address(found[0], addresses)):
                is_affiliated = is_institution(line + " " + following) or "@" in line + following
                if not (is_trusted or is_affiliated) or _are_common_words(found, text):
                    continue
                if not (is_whole or is_affiliated or len(found) > 1):
                    continue
        elif not in_byline or len(found) == 1:
            # Below an affiliation, "Palo Alto" looks as much like a name as any.
            is_listed = in_byline and is_whole and not _are_common_words(found, text)
            is_listed = is_listed and (len(names) > 1 or bool(_names_on(following)[0]))
            is_affiliated = is_whole and is_institution(following) and "," not in line and in_byline
            if not (is_listed or is_affiliated):
                found = [n for n in found if _has_address(n, addresses) or any(map(is_initial, n.split()))]
        names += found
        in_byline = in_byline and is_whole
    return list(dict.fromkeys(names))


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


def _has_address(name: str, addresses: str) -> bool:
    return any(len(word) > 2 and word in addresses for word in searchable(name).split())


def _are_common_words(names: list[str], text: str) -> bool:
    """Whether the text also writes most of these words in lower case, as it would those of a subtitle."""
    words = [word.lower() for word in " ".join(names).split() if word[0].isupper() and not is_initial(word)]
    return not words or 2 * sum(f" {word} " in text for word in words) > len(words)
