"""Sorting by kind: invoices, contracts and tickets whatever their language, and all that has no text."""

from collections import Counter
from collections.abc import Iterator

from organizer.facts.kinds import Kind
from organizer.model import Document, Folder, Plan, PlannedFile, joined, parent_of
from organizer.plan.naming.homes import Home, Homes
from organizer.plan.naming.kinds import folder_names, users_language
from organizer.plan.naming.style import style_of
from organizer.plan.naming.tables import lookup_key
from organizer.plan.situation import Situation, planned

# More than fit on a screen or two.
MANY = 30
# One stray invoice is no reason for a folder, unless this many other kinds get one too.
HOUSEHOLD_KINDS = 3
# A folder that is nearly all recipes is a cookbook, and is sorted by subject.
NEARLY_ALL = 0.8
# Among this share of papers, a book or a lecture belongs with its subject.
LIBRARY_SHARE = 0.3
# The similarity that a badly read bill keeps to other bills, and that unrelated documents seldom reach.
ALIKE = 0.1
# Each is compared with every document, so this keeps the work linear.
MOST_COMPARED = 300

_UNCLEAR = (Kind.DOCUMENT, Kind.MAIL, Kind.LETTER, Kind.SPREADSHEET)
# People look for these by subject, once they have this many.
_FEW: dict[str, int] = {
    Kind.PAPER: 8,
    Kind.MAIL: 8,
    Kind.LETTER: MANY,
    Kind.SLIDES: MANY,
    Kind.SPREADSHEET: MANY,
}
_STUDIED = (Kind.BOOK, Kind.LECTURE_NOTES, Kind.MANUAL)
_BY_YEAR = ("photo", "screenshot", Kind.INVOICE, Kind.RECEIPT, Kind.STATEMENT, Kind.PAYSLIP)


def propose(situation: Situation) -> Iterator[Folder]:
    plan = situation.plan
    loose = [document for document in situation.loose.values() if _may_go_by_kind(document, plan)]
    read = Counter(document.kind for document in situation.view.documents.values() if not document.reason)
    plain = {kind for kind in read if _is_plain(kind, read)}
    is_paperwork = 2 * sum(read[kind] for kind in plain) > read.total()
    lookalikes = dict(_lookalikes(situation, plain)) if is_paperwork and not plan.k else {}
    # Among bills and tickets, a few slides or papers are too few to have subjects.
    sorted_kinds = plain | {kind for kind, few in _FEW.items() if is_paperwork and read[kind] < few}
    by_kind: dict[str, list[Document]] = {}
    for document in loose:
        kind = lookalikes.get(document.path, document.kind)
        if kind in sorted_kinds or (document.reason and kind not in _FEW and folder_names(kind)):
            by_kind.setdefault(kind, []).append(document)
    if not by_kind:
        return
    homes = Homes(_contents(situation))
    is_household = sum(read[kind] > 1 for kind in plain) >= HOUSEHOLD_KINDS
    for kind, documents in sorted(by_kind.items()):
        home = homes.of(kind)
        is_worth_a_folder = len(documents) > 1 or is_household or documents[0].reason
        if home is None and is_worth_a_folder and plan.k != 0 and not plan.into:
            home = _new_home(situation, kind)
        if home is not None:
            yield from _folders(kind, documents, home, situation)


def _may_go_by_kind(document: Document, plan: Plan) -> bool:
    if not document.reason:
        return not plan.k
    # Nothing says that a photo in `Wedding` would be better off in `Photos`.
    return "/" not in document.path or plan.only is not None


def _is_plain(kind: str, read: Counter[str]) -> bool:
    """Whether people file this kind as such, among documents of the kinds that were `read`."""
    is_collection = read[kind] >= max(MANY, NEARLY_ALL * read.total()) and kind not in _BY_YEAR
    is_studied = kind in _STUDIED and read[Kind.PAPER] >= LIBRARY_SHARE * read.total()
    return bool(folder_names(kind)) and not (kind in _FEW or is_collection or is_studied)


def _lookalikes(situation: Situation, kinds: set[str]) -> Iterator[tuple[str, str]]:
    """The path of each unclear document whose two nearest are of one of these kinds, with that kind."""
    readable = [document for document in situation.loose.values() if not document.reason]
    if sum(d.kind in kinds for d in readable) < 2 or not any(d.kind in _UNCLEAR for d in readable):
        return
    import numpy as np

    from organizer.index.corpus import in_content_order

    documents = in_content_order(readable)
    similarity = situation.corpus.similarity(documents)
    rows = np.flatnonzero([document.kind in _UNCLEAR for document in documents])[:MOST_COMPARED]
    for row, alike in zip(rows.tolist(), similarity.block(rows), strict=True):
        alike[row] = -np.inf
        nearest = np.argsort(-alike, kind="stable")[:2]
        first, second = (documents[at].kind for at in nearest)
        if first == second and first in kinds and alike[nearest].mean() >= ALIKE:
            yield documents[row].path, first


def _contents(situation: Situation) -> dict[str, list[Document]]:
    """The folders that files may go to, on the disk and in the plan, with what they hold."""
    plan, documents = situation.plan, situation.view.documents
    contents: dict[str, list[Document]] = {folder: [] for folder in situation.places.open_folders()}
    contents |= situation.filed()
    for document in situation.loose.values():
        if (folder := parent_of(document.path)) in contents:
            contents[folder].append(document)
    for planned_folder in plan.folders:
        files = (f for f in planned_folder.files if f.decision != "rejected" and f.origin != "duplicate")
        if (held := [documents[file.path] for file in files]) or planned_folder.chosen:
            contents.setdefault(planned_folder.name, []).extend(held)
    if plan.into:
        allowed = {situation.places.as_on_disk(name) for name in plan.into}
        return {name: held for name, held in contents.items() if {name, parent_of(name)} & allowed}
    return contents


def _new_home(situation: Situation, kind: str) -> Home | None:
    """Under the first of the kind's names that nothing in the opened folder has, or nearly has."""
    places = situation.places
    style = style_of(places.open_folders())
    present = {lookup_key(name) for name in places.listing("").values()}
    names = folder_names(kind, users_language(situation.view.documents.values()))
    free = [style.write(name) for name in names if lookup_key(name) not in present]
    return Home(free[0], has_years=False, flat=0) if free else None


def _folders(kind: str, documents: list[Document], home: Home, situation: Situation) -> Iterator[Folder]:
    years = {document.date[:4] for document in documents} - {""}
    is_crowded = kind in _BY_YEAR and len(documents) >= MANY and len(years) > 1 and home.flat < MANY
    files: dict[str, list[PlannedFile]] = {}
    for document in sorted(documents, key=lambda document: (document.date, document.path)):
        year = document.date[:4] if home.has_years or is_crowded else ""
        folder = joined(home.folder, year) if year else home.folder
        file = planned(document, "kind", why=(kind,))
        files.setdefault(
            home.folder if situation.places.layout.folder_protection(folder) else folder, []
        ).append(file)
    for name, members in files.items():
        others = () if name != home.folder else _other_names(kind, name, situation)
        yield Folder(name, terms=(kind,), files=tuple(members), other_names=others)


def _other_names(kind: str, folder: str, situation: Situation) -> tuple[str, ...]:
    if situation.places.exists(folder):
        return ()
    style = style_of(situation.places.open_folders())
    names = folder_names(kind, users_language(situation.view.documents.values()))
    return tuple(style.write(name) for name in names if lookup_key(name) != lookup_key(folder))
