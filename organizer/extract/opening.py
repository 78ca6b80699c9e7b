"""A document's opening: the part of its text that its subject and its facts are taken from."""

from organizer.extract.result import MEMBER_BREAK, PAGE_BREAK

# Three pages group as well as a whole paper does.
OPENING_PAGES = 3
# Characters: three pages of a paper, and so the opening of a format that has no pages.
LONGEST_OPENING = 12_000
# The start of the opening, whose words are counted once more by themselves: a title and an abstract.
HEAD_LENGTH = 2_500
# Slides and a book's front matter say little on a page, so their opening runs on until it fills a head.
MOST_OPENING_PAGES = 8


def opening_of(text: str) -> str:
    """Attachments and an archive's members are no part of it."""
    start = text[:LONGEST_OPENING].partition(MEMBER_BREAK)[0]
    if PAGE_BREAK not in start:
        return start
    pages = start.split(PAGE_BREAK)
    count = next((count for count in range(1, len(pages)) if fill_an_opening(pages[:count])), len(pages))
    return PAGE_BREAK.join(pages[:count])


def fill_an_opening(pages: list[str]) -> bool:
    length = sum(map(len, pages))
    return (
        length >= LONGEST_OPENING
        or len(pages) >= MOST_OPENING_PAGES
        or (len(pages) >= OPENING_PAGES and length >= HEAD_LENGTH)
    )
