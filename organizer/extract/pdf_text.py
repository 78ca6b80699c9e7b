"""Judging and mending the text layer of a PDF."""

import re

# PDFium puts this in place of a hyphen that ends a line, and of the line end.
LINE_END_HYPHEN = "\ufffe"


def is_scan(pages: list[str], size: int) -> bool:
    return not any(page.strip() for page in pages)


def is_garbled(pages: list[str]) -> bool:
    return False


def mend(pages: list[str]) -> list[str]:
    return pages
