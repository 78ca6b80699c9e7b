"""Jupyter notebooks, versions 3 and 4: prose and code, without the outputs."""

import json
from typing import Any

from organizer.errors import Reason, Unreadable
from organizer.extract import markdown
from organizer.extract.result import Extracted, from_text
from organizer.extract.titles import first_title


def read(source: str) -> Extracted:
    try:
        notebook = json.loads(source)
        cells = [cell for sheet in notebook.get("worksheets", [notebook]) for cell in sheet["cells"]]
        parsed = [_parse(cell) for cell in cells]
        title = first_title(notebook.get("metadata", {}).get("title"), *(title for _, title in parsed))
    except (ValueError, KeyError, TypeError, AttributeError, RecursionError) as error:
        raise Unreadable(Reason.DAMAGED, "notebook") from error
    return from_text("\n\n".join(text for text, _ in parsed), title, "notebook")


def _parse(cell: dict[str, Any]) -> tuple[str, str]:
    """A cell's text and heading. Its source is a string or a list of lines, and joining suits both."""
    source = "".join(cell.get("source") or cell.get("input") or "")
    return markdown.parse(source) if cell.get("cell_type") in ("markdown", "heading") else (source, "")
