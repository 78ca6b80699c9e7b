"""Writing changes to the catalog and the full-text index together.

The catalog commits first, with the seal removed; the seal returns once the full-text index has
caught up. An index found unsealed has its full text built again from the catalog's.
"""

import os
from functools import cached_property
from heapq import nsmallest
from pathlib import Path

from organizer.index.catalog import Catalog
from organizer.index.fulltext import FullText, Writer, fingerprint
from organizer.index.ingest import Reading
from organizer.index.view import FULLTEXT, View
from organizer.index.vocabulary import Vocabulary, drop_unused_words, word_counts
from organizer.model import Document, name_of
from organizer.scan.walk import Stat
from organizer.text.words import normalize, searchable
from organizer.workers.progress import Progress, Stage

# Deleted documents linger in the vocabulary and in BM25's statistics until this share is reached.
STALE_SHARE = 0.15
LANGUAGE_SAMPLE = 120
WORKERS_PER_WRITER_THREAD = 4


def is_sealed(directory: Path, catalog: Catalog) -> bool:
    return catalog.fact("seal") == fingerprint(directory / FULLTEXT)


class IndexWriter:
    """Make one only while holding the index's lock, and always `close` it."""

    def __init__(self, view: View, catalog: Catalog, workers: int, progress: Progress) -> None:
        self.documents = dict(view.documents)
        self._directory, self._catalog, self._progress = view.directory, catalog, progress
        self._threads = min(4, 1 + workers // WORKERS_PER_WRITER_THREAD)
        self._last_id = int(catalog.fact("last id") or 0)
        self._stale = int(catalog.fact("stale") or 0)
        self._sealed = is_sealed(view.directory, catalog)
        self._open_writer: Writer | None = None
        self._texts_changed = not self._sealed

    def repair(self) -> None:
        if not self._sealed:
            self._rebuild_fulltext()

    def add(self, path: str, stat: Stat, reading: Reading) -> None:
        self._last_id += 1
        found = (reading.title, reading.format, reading.reason, reading.note, reading.needs_ocr)
        head = (self._last_id, path, *stat, reading.digest)
        document = self.documents[path] = Document(*head, *found)
        self._catalog.save(document)
        if not reading.reason:
            words = self._vocabulary.number(reading.words.split("\n") if reading.words else ())
            self._catalog.save_content(document.id, reading.text, (words, reading.counts))
        self._index(document, reading.terms or searchable(reading.text))
        self._texts_changed = True

    def copy(self, original: Document, path: str, stat: Stat) -> None:
        self._last_id += 1
        document = self.documents[path] = Document._make((self._last_id, path, *stat, *original[6:]))
        text = self._catalog.text(original.id)
        self._catalog.save(document)
        self._catalog.save_content(document.id, text, self._catalog.bags([original.id])[0])
        self._index(document, searchable(text))

    def remove(self, document: Document) -> None:
        del self.documents[document.path]
        self._catalog.remove(document.id)
        self._unindex(document)
        self._texts_changed = True

    def relocate(self, document: Document, path: str, stat: Stat) -> None:
        del self.documents[document.path]
        moved = self.documents[path] = Document._make((document.id, path, *stat, *document[6:]))
        self._catalog.save(moved)
        if name_of(path) != name_of(document.path):
            self._unindex(document)
            self._index(moved, searchable(self._catalog.text(document.id)))

    def commit(self) -> View:
        if "_vocabulary" in self.__dict__:
            self._vocabulary.save(self._catalog)
        facts = {
            "last id": self._last_id,
            "stale": self._stale,
            "generation": os.urandom(8).hex(),
            "seal": "",
        }
        for name, value in facts.items():
            self._catalog.set_fact(name, value)
        self._catalog.commit()
        if self._open_writer:
            self._open_writer.commit()
        return View(self._directory, self._catalog, dict(self.documents))

    def finish(self, tidy: bool = True) -> View:
        view = self.commit()
        if tidy and self._stale > STALE_SHARE * len(self.documents):
            drop_unused_words(self._catalog, [d.id for d in self.documents.values() if not d.reason])
            self.__dict__.pop("_vocabulary", None)
            self._rebuild_fulltext()
            view = self.commit()
        if self._texts_changed:
            self._detect_languages(view)
        self.close()
        self._catalog.set_fact("seal", fingerprint(self._directory / FULLTEXT))
        self._catalog.commit()
        return view

    def close(self) -> None:
        writer, self._open_writer = self._open_writer, None
        if writer:
            writer.close()

    @cached_property
    def _vocabulary(self) -> Vocabulary:
        return Vocabulary(self._catalog.vocabulary())

    def _writer(self, fresh: bool = False) -> Writer:
        if self._open_writer is None:
            self._open_writer = FullText(self._directory / FULLTEXT, fresh).writer(self._threads)
        return self._open_writer

    def _index(self, document: Document, body: str) -> None:
        name = searchable(normalize(name_of(document.path)))
        self._writer().add(document.id, name, searchable(document.title), body)

    def _unindex(self, document: Document) -> None:
        self._writer().remove(document.id)
        self._stale += 1

    def _rebuild_fulltext(self) -> None:
        self.close()
        self._writer(fresh=True)
        self._stale = 0
        for done, document in enumerate(self.documents.values()):
            self._progress.report(Stage.REBUILDING, done, len(self.documents))
            self._index(document, searchable(self._catalog.text(document.id)))

    def _detect_languages(self, view: View) -> None:
        from organizer.text.language import detect_languages

        # Sampling by digest gives the same answer however the documents arrived, and seldom changes.
        readable = ((d.digest, d.id) for d in self.documents.values() if not d.reason)
        sample = [id for _, id in nsmallest(LANGUAGE_SAMPLE, readable)]
        if str(sample) != self._catalog.fact("language sample"):
            view.languages = detect_languages(
                word_counts(bag, view.vocabulary) for bag in self._catalog.bags(sample)
            )
            self._catalog.set_fact("languages", " ".join(view.languages))
            self._catalog.set_fact("language sample", sample)
