"""Adding documents to the full-text index."""

from pathlib import Path

import tantivy

from organizer.errors import DocorgError
from organizer.index.fulltext import lexicon
from organizer.index.fulltext.schema import UNKNOWN_LANGUAGE, guarded
from organizer.model import Document, name_of
from organizer.text.words import UNSPACED_LANGUAGES, accented_words, normalize, searchable

WRITER_MEMORY = 96_000_000
# A title, its authors and their addresses; or a letterhead and its subject line.
HEAD_LENGTH = 600
# Up to this many characters, adding their words to the lexicon is quicker than listing all terms anew.
SMALL_UPDATE = 1_000_000


class Writer:
    def __init__(self, index: tantivy.Index, directory: Path, threads: int) -> None:
        self._index, self._directory = index, directory
        self._writer = index.writer(WRITER_MEMORY, threads)
        self._lists_anew = not (directory / lexicon.TERMS).exists()
        self._added = 0
        self._terms: set[str] = set()
        self._accented: set[str] = set()

    def add(self, document: Document, text: str, terms: str = "") -> None:
        """`terms` is `searchable(text)`, if a worker has made that already."""
        body = terms or searchable(text)
        fields = {
            "body": body,
            "head": body[: HEAD_LENGTH + 1].rpartition(" ")[0] if len(body) > HEAD_LENGTH else body,
            "title": searchable(document.title),
            "name": searchable(normalize(name_of(document.path))),
            "author": searchable(normalize(" ".join((*document.authors, document.issuer)))),
            "year": document.date[:4],
        }
        entry = tantivy.Document()
        entry.add_integer("id", document.id)
        entry.add_text("language", document.language or UNKNOWN_LANGUAGE)
        for field, value in fields.items():
            entry.add_text(field, value)
        with guarded(DocorgError):
            self._writer.add_document(entry)
        self._added += len(body)
        self._lists_anew |= self._added > SMALL_UPDATE
        if not self._lists_anew:
            self._terms.update(*(fields[field].split() for field in lexicon.LISTED_FIELDS))
        if document.language != "english" and document.language not in UNSPACED_LANGUAGES:
            self._accented |= accented_words(text)

    def remove(self, id: int) -> None:
        self._writer.delete_documents_by_term("id", id)

    def clear(self) -> None:
        with guarded(DocorgError):
            self._writer.delete_all_documents()
            (self._directory / lexicon.ACCENTS).unlink(missing_ok=True)
        self._lists_anew, self._terms, self._accented = True, set(), set()

    def commit(self) -> None:
        with guarded(DocorgError):
            self._writer.commit()
            if not self._lists_anew:
                known = self._index.searcher()  # as the index was when it was opened
                lexicon.add_terms(self._directory, {t for t in self._terms if not known.doc_freq("body", t)})
            lexicon.add_accented(self._directory, self._accented)
        self._terms, self._accented = set(), set()

    def close(self) -> None:
        """Drop what is not committed, and let merges end so that the files hold still."""
        with guarded(DocorgError):
            self._writer.garbage_collect_files()
            self._writer.wait_merging_threads()
            if self._lists_anew:
                self._index.reload()
                unfinished = self._directory / f".{lexicon.TERMS}"
                unfinished.write_bytes(lexicon.all_terms(self._index.searcher()))
                unfinished.replace(self._directory / lexicon.TERMS)
