"""The full-text index, and the only user of Tantivy.

Documents are keyed by catalog id, so a move never touches it. Terms arrive folded and unstemmed; a
query brings its own word forms, so the index does not depend on the language.
"""

import math
import os
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import tantivy
from tantivy import Occur, Query

from organizer.errors import DocorgError, IndexDamaged
from organizer.index.query import Clause, Ids, Text
from organizer.model import Document, name_of
from organizer.text.words import normalize, searchable

FIELD_WEIGHTS = {"body": 1.0, "title": 2.0, "name": 2.0}
# Another form of a word counts for a little less than the form that was typed.
OTHER_FORM_WEIGHT = 0.8
# A prefix matches every completion; the commonest of them decide the order.
SCORED_COMPLETIONS = 24
WRITER_MEMORY = 96_000_000
LONGEST_TERM_BYTES = 200
_LIBRARY: str = tantivy.__version__  # type: ignore[attr-defined]


def _schema() -> tantivy.Schema:
    builder = tantivy.SchemaBuilder()
    # Signed, because deleting by an unsigned term does nothing.
    builder.add_integer_field("id", indexed=True, fast=True)
    for field in FIELD_WEIGHTS:
        builder.add_text_field(field, tokenizer_name="spaces")
    return builder.build()


@contextmanager
def _guarded(failure: type[DocorgError]) -> Iterator[None]:
    try:
        yield
    except (DocorgError, KeyboardInterrupt, SystemExit):
        raise
    except BaseException as error:  # a panic is no Exception
        raise failure(f"The full-text index failed: {error}.") from error


def fingerprint(directory: Path) -> str:
    """Changes when anything but a finished update touches the index: a crash, damage, another Tantivy."""
    try:
        with os.scandir(directory) as entries:
            files = [(entry.name, entry.stat()) for entry in entries if entry.name[0] != "."]
    except OSError:
        return "missing"
    return repr((_LIBRARY, sorted((name, stat.st_size, stat.st_mtime_ns) for name, stat in files)))


class FullText:
    def __init__(self, directory: Path, fresh: bool = False) -> None:
        if fresh:
            shutil.rmtree(directory, ignore_errors=True)
        self._schema = _schema()
        with _guarded(IndexDamaged):
            directory.mkdir(mode=0o700, exist_ok=True)
            self._index = tantivy.Index(self._schema, str(directory))
            self._index.config_reader("manual")
            spaces = tantivy.TextAnalyzerBuilder(tantivy.Tokenizer.whitespace())
            self._index.register_tokenizer(
                "spaces", spaces.filter(tantivy.Filter.remove_long(LONGEST_TERM_BYTES)).build()
            )
            self._searcher = self._index.searcher()

    def writer(self, threads: int) -> "Writer":
        with _guarded(DocorgError):
            return Writer(self._index.writer(WRITER_MEMORY, threads))

    def completions(self, prefix: str, limit: int | None = None) -> list[str]:
        with _guarded(IndexDamaged):
            found = (self._searcher.terms_with_prefix(field, prefix, limit=limit) for field in FIELD_WEIGHTS)
            return list(dict.fromkeys(term for terms in found for term, _ in terms))

    def frequency(self, term: str) -> int:
        """By searching, because Tantivy's own count still includes deleted documents."""
        return self.search([[Text((term,), term)]], 0)[0]

    def search(self, clauses: list[Clause[Text | Ids]], limit: int) -> tuple[int, list[tuple[int, float]]]:
        """How many documents match, and the ids and scores of the best."""
        with _guarded(IndexDamaged):
            query = Query.boolean_query([(Occur.Must, self._any(clause)) for clause in clauses])
            found = self._searcher.search(query, max(1, min(limit, self._searcher.num_docs)))
            hits = found.hits[:limit]
            ids = self._searcher.fast_field_values("id", [address for _, address in hits])
            total: int = found.count  # type: ignore[attr-defined]
            return total, [(int(id or 0), score) for id, (score, _) in zip(ids, hits, strict=True)]

    def _any(self, clause: Clause[Text | Ids]) -> Query:
        options = []
        for part in clause:
            if isinstance(part, Ids):
                query = Query.const_score_query(Query.term_set_query(self._schema, "id", part.ids), 0.0)
            else:
                query = _either([Query.boost_query(self._text(part, f), w) for f, w in FIELD_WEIGHTS.items()])
            if part.negated:
                everything = Query.const_score_query(Query.all_query(), 0.0)
                query = Query.boolean_query([(Occur.Must, everything), (Occur.MustNot, query)])
            options.append(query)
        return _either(options)

    def _text(self, text: Text, field: str) -> Query:
        if len(text.terms) > 1:
            phrase = Query.phrase_prefix_query if text.prefix else Query.phrase_query
            return phrase(self._schema, field, list(text.terms))
        term = text.terms[0]
        forms = {term, *text.forms}
        options = []
        if text.prefix:
            forms.update(
                form for form, _ in self._searcher.terms_with_prefix(field, term, limit=SCORED_COMPLETIONS)
            )
            # Terms hold letters, digits and marks only, so they are safe in a pattern.
            options.append(
                Query.const_score_query(Query.regex_query(self._schema, field, f"{term}.*"), 0.001)
            )
        counts = {form: count for form in sorted(forms) if (count := self._searcher.doc_freq(field, form))}
        for form, count in counts.items():
            # All forms are one word, as rare as the commonest: an odd form earns nothing by being odd.
            weight = self._rarity(max(counts.values())) / self._rarity(count)
            query = Query.term_query(self._schema, field, form, "freq")
            options.append(Query.boost_query(query, weight * (1.0 if form == term else OTHER_FORM_WEIGHT)))
        return Query.disjunction_max_query(options, 0.2) if options else Query.empty_query()

    def _rarity(self, count: int) -> float:
        """BM25's inverse document frequency."""
        return math.log(1 + (max(self._searcher.num_docs - count, 0) + 0.5) / (count + 0.5))


def _either(queries: list[Query]) -> Query:
    return Query.boolean_query([(Occur.Should, query) for query in queries])


class Writer:
    def __init__(self, writer: tantivy.IndexWriter) -> None:
        self._writer = writer

    def add(self, document: Document | int, text: str, terms: str = "", body: str = "") -> None:
        """`terms` is `searchable(text)`, if a worker has made that already."""
        if isinstance(document, int):  # until the index's writer hands over documents
            document, text, terms = (
                Document(document, text, 0, 0, 0, 0, b"", terms, "", "", "", False),
                body,
                body,
            )
        entry = tantivy.Document()
        entry.add_integer("id", document.id)
        entry.add_text("name", searchable(normalize(name_of(document.path))))
        entry.add_text("title", searchable(document.title))
        entry.add_text("body", terms or searchable(text))
        with _guarded(DocorgError):
            self._writer.add_document(entry)

    def remove(self, id: int) -> None:
        self._writer.delete_documents_by_term("id", id)

    def clear(self) -> None:
        self._writer.delete_all_documents()

    def commit(self) -> None:
        with _guarded(DocorgError):
            self._writer.commit()

    def close(self) -> None:
        """Drop what is not committed, and let merges end so that the files hold still."""
        with _guarded(DocorgError):
            self._writer.garbage_collect_files()
            self._writer.wait_merging_threads()
