"""One state of the index, which any thread may read while the next is being written."""

from contextlib import AbstractContextManager
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING

from organizer.index.catalog import Catalog, open_catalog
from organizer.model import Document

if TYPE_CHECKING:
    from organizer.index.fulltext import FullText

FULLTEXT = "fulltext"
# Arrays that grouping keeps, with words in them.
MATRICES = "matrices"
# Exists when another docorg is waiting for the index.
KNOCK = "knock"


class View:
    def __init__(
        self, directory: Path, catalog: Catalog, documents: dict[str, Document] | None = None
    ) -> None:
        self.directory = directory
        self.generation = catalog.fact("generation")
        self.languages = catalog.fact("languages").split() or ["english"]
        self.documents = catalog.documents() if documents is None else documents

    def catalog(self) -> AbstractContextManager[Catalog]:
        return open_catalog(self.directory)

    def text(self, document: Document, longest: int | None = None) -> str:
        with self.catalog() as catalog:
            return catalog.text(document.id, longest)

    def opening(self, document: Document, longest: int | None = None) -> str:
        with self.catalog() as catalog:
            return catalog.opening(document.id, longest)

    @cached_property
    def by_id(self) -> dict[int, Document]:
        return {document.id: document for document in self.documents.values()}

    @cached_property
    def fulltext(self) -> "FullText":
        from organizer.index.fulltext import FullText

        return FullText(self.directory / FULLTEXT)

    @cached_property
    def vocabulary(self) -> list[str]:
        with self.catalog() as catalog:
            return catalog.vocabulary()
