"""Writing changes to the catalog and, where searches need them, to the full-text index."""

import os
import shutil
import time
from functools import cached_property

from organizer.index.catalog import Bag, Catalog
from organizer.index.jobs import Reading
from organizer.index.mirror import Mirror
from organizer.index.view import FULLTEXT, MATRICES, View
from organizer.index.vocabulary import Vocabulary, drop_unused_words
from organizer.model import Document, name_of
from organizer.text.language import main_languages
from organizer.workers.progress import Progress

# Earlier versions of edited documents linger in the vocabulary and in BM25's statistics up to this share.
STALE_SHARE = 0.15
# Bytes. Purging a larger catalog takes seconds, so a plan or a search leaves that to a full refresh,
# unless none has come for this long.
LARGEST_PURGED_AT_ONCE = 32_000_000
LONGEST_UNPURGED_SECONDS = 3600


def needs_purge(catalog: Catalog, has_time: bool) -> bool:
    since = catalog.fact("unpurged since")
    if not since:
        return False
    is_overdue = abs(time.time() - float(since)) > LONGEST_UNPURGED_SECONDS
    return has_time or is_overdue or catalog.size() <= LARGEST_PURGED_AT_ONCE


class IndexWriter:
    """Make one only while holding the index's lock, and always `close` it.

    Unless `searchable`, the catalog only notes what the full-text index will have to catch up on.
    """

    def __init__(
        self, view: View, catalog: Catalog, searchable: bool, workers: int, progress: Progress
    ) -> None:
        self.documents = dict(view.documents)
        self.directory, self._catalog, self._workers, self._progress = (
            view.directory,
            catalog,
            workers,
            progress,
        )
        self._last_id = int(catalog.fact("last id") or 0)
        self._dead_bags = int(catalog.fact("dead bags") or 0)
        self._mirror = Mirror(view.directory, catalog, workers, progress) if searchable else None
        self._outdated = catalog.outdated() if searchable else set()
        self._changed = False

    def text(self, document: Document) -> str:
        return self._catalog.text(document.id)

    def opening(self, document: Document) -> str:
        return self._catalog.opening(document.id)

    def add(self, reading: Reading) -> None:
        self._last_id += 1
        document, opening = self._save(reading.document._replace(id=self._last_id)), reading.opening
        if opening:
            words = self._vocabulary.number(opening.words.split("\n") if opening.words else ())
            self._catalog.save_bag(document.id, Bag(words, opening.counts, opening.head_counts))
            self._catalog.save_opening(document.id, opening.text)
        if reading.text:
            self._catalog.save_text(document.id, reading.text)
        if self._mirror:
            self._mirror.put(document, reading.text or (opening.text if opening else ""), reading.terms, True)
        else:
            self._outdated.add(document.id)

    def revise(self, document: Document, text: str = "", terms: str = "") -> None:
        """Change a document's fields, and its text if one is given. Its opening stays."""
        before = self.documents[document.path]
        self._save(document)
        if text:
            self._catalog.save_text(document.id, text)
        # A scan's pages come one by one, so its entry waits for the next commit.
        if text and self._mirror and not document.scans:
            self._mirror.put(document, text, terms)
            self._outdated.discard(document.id)
        elif text or _searched_facts(before) != _searched_facts(document):
            self._outdated.add(document.id)

    def copy(self, original: Document, listed: Document) -> None:
        self._last_id += 1
        self._save(_placed(original, listed)._replace(id=self._last_id))
        self._catalog.copy_content(original.id, self._last_id)
        self._outdated.add(self._last_id)

    def relocate(self, document: Document, listed: Document) -> None:
        del self.documents[document.path]
        self._save(_placed(document, listed))
        if name_of(listed.path) != name_of(document.path):
            self._outdated.add(document.id)

    def remove(self, document: Document) -> None:
        del self.documents[document.path]
        self._catalog.remove(document.id)
        self._outdated.add(document.id)
        self._dead_bags += not document.reason
        self._changed = True

    def erase(self, document: Document) -> None:
        """Remove a document, and by the end every word that only it had."""
        self.remove(document)
        if not self._catalog.fact("unpurged since"):
            self._catalog.set_fact("unpurged since", time.time())

    def save(self) -> None:
        """Make the catalog's changes last."""
        if "_vocabulary" in self.__dict__:
            self._vocabulary.save(self._catalog)
        if self._changed:
            self._catalog.set_fact("last id", self._last_id)
            self._catalog.set_fact("dead bags", self._dead_bags)
            self._catalog.set_fact("generation", os.urandom(8).hex())
        self._catalog.add_outdated(self._outdated)
        self._catalog.commit()

    def commit(self) -> View:
        """Make the changes last, and searchable if they are to be."""
        if self._mirror:
            self._mirror.catch_up(self.documents.values(), self._outdated)
            self._outdated = set()
            self._catalog.clear_outdated()
            self._changed = True
        if self._changed:
            spoken = (document.language for document in self.documents.values() if not document.reason)
            self._catalog.set_fact("languages", " ".join(main_languages(spoken)))
        self.save()
        if self._mirror:
            self._mirror.commit()
        self._changed = False
        return View(self.directory, self._catalog, dict(self.documents))

    def finish(self, has_time: bool) -> View:
        purging, most_stale = needs_purge(self._catalog, has_time), STALE_SHARE * len(self.documents)
        self.save()
        if purging or self._dead_bags > most_stale:
            drop_unused_words(self._catalog, [d.id for d in self.documents.values() if not d.reason])
            self.__dict__.pop("_vocabulary", None)
            shutil.rmtree(self.directory / MATRICES, ignore_errors=True)
            self._dead_bags, self._changed = 0, True
        if purging and not self._mirror and (self.directory / FULLTEXT).exists():
            self._mirror = Mirror(self.directory, self._catalog, self._workers, self._progress)
        if self._mirror and (purging or self._mirror.would_waste(self._outdated) > most_stale):
            self._mirror.empty()
        view = self.commit()
        if self._mirror:
            self._mirror.seal()
        if purging:
            self._catalog.set_fact("unpurged since", "")
        self._catalog.commit()
        if purging or self._catalog.fact("unpurged since"):
            self._catalog.empty_log()
        return view

    def interrupt(self) -> View:
        """Keep what was read, in no more time than that takes."""
        if self._mirror and self._mirror.is_complete(self.documents.values(), self._outdated):
            self._changed = True
            self.save()
            self._mirror.commit()
            self._mirror.seal()
        self.save()
        return View(self.directory, self._catalog, dict(self.documents))

    def close(self) -> None:
        if self._mirror:
            self._mirror.close()

    @cached_property
    def _vocabulary(self) -> Vocabulary:
        return Vocabulary(self._catalog.vocabulary())

    def _save(self, document: Document) -> Document:
        self.documents[document.path] = document
        self._catalog.save(document)
        self._changed = True
        return document


def _placed(document: Document, listed: Document) -> Document:
    return document._replace(
        path=listed.path,
        size=listed.size,
        mtime_ns=listed.mtime_ns,
        ctime_ns=listed.ctime_ns,
        inode=listed.inode,
    )


def _searched_facts(document: Document) -> tuple[object, ...]:
    return document.title, document.authors, document.issuer, document.date, document.language, document.kind
