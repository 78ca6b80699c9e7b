"""Repairs that need to know where characters stand on the page.

Asking PDFium for every position would cost more than reading the page, so each repair first looks for a
cheap sign of its fault.
"""

# What to write instead of the character at an offset of the page's text as drawn.
Edits = dict[int, str]


def edited(drawn: str, edits: Edits, start: int, end: int) -> str:
    pieces = []
    for offset in sorted(edits) if len(edits) < end - start else range(start, end):
        if start <= offset < end and offset in edits:
            pieces += [drawn[start:offset], edits[offset]]
            start = offset + 1
    return "".join([*pieces, drawn[start:end]])
