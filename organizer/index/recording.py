"""What a worker's answer means for the index."""

from collections import Counter
from collections.abc import Mapping

from organizer.errors import Reason
from organizer.extract.limits import LONGEST_TEXT
from organizer.extract.reasons import describe
from organizer.extract.result import MEMBER_BREAK, PAGE_BREAK
from organizer.index.jobs import Answer, Failure, Job, Reading, Step
from organizer.index.reasons import as_unreadable
from organizer.index.writing import IndexWriter
from organizer.model import Document


class Recorder:
    """`earlier` maps each path being read to the catalogued documents that it may turn out to be."""

    def __init__(self, writer: IndexWriter, hurried: bool) -> None:
        self.tally: Counter[str] = Counter()
        self.failed: set[str] = set()
        self.earlier: Mapping[str, list[Document]] = {}
        self._writer, self._hurried = writer, hurried

    def moved(self, document: Document, listed: Document) -> None:
        self._writer.relocate(document, listed)
        self.tally["moved"] += 1

    def vanished(self, document: Document) -> None:
        if self._is_current(document):
            self._writer.erase(document)
            self.tally["removed"] += 1

    def unread(self, document: Document) -> None:
        self._replace(Reading(document))

    def record(self, job: Job, answer: Answer) -> None:
        if isinstance(answer, Failure):
            self._fail(job, answer)
        elif job.step == Step.REST:
            self._add_rest(job.document, answer)
        elif job.step.is_ocr and answer.document.reason != Reason.SECRET:
            self._add_recognized(job, answer)
        elif answer.document.digest in job.known:
            self._recognize(answer.document)
        else:
            self._replace(answer)

    def _replace(self, reading: Reading) -> None:
        current = self._writer.documents.get(reading.document.path)
        if current and current.setback and current._replace(id=0) == reading.document:
            return  # the same failure again
        if current and reading.document.reason == Reason.SECRET and current.reason != Reason.SECRET:
            self._writer.erase(current)
        elif current:
            self._writer.remove(current)
        self._writer.add(reading)
        self.tally["updated" if current else "added"] += 1

    def _recognize(self, listed: Document) -> None:
        """A file whose content the catalog has already."""
        alike = [old for old in self.earlier[listed.path] if old.digest == listed.digest]
        free = next(filter(self._is_current, alike), None)
        if free is None:
            self._writer.copy(alike[0], listed)
            self.tally["added"] += 1
        elif free.path != listed.path:
            self.moved(free, listed)
        else:
            self._writer.relocate(free, listed)
            self.tally["updated"] += (free.size, free.mtime_ns) != (listed.size, listed.mtime_ns)

    def _add_rest(self, before: Document, reading: Reading) -> None:
        document, text, terms = reading.document._replace(setback=""), reading.text, reading.terms
        if document.scans and document.format == "pdf":  # OCR may have read some of the first pages already
            known = self._writer.text(before).split(PAGE_BREAK)
            seen = {page: known[page] for page in document.scans if page < len(known)}
            scans = tuple(page for page in document.scans if page in before.scans or page not in seen)
            document, text, terms = document._replace(scans=scans), _with_pages(text, seen), ""
        self._writer.revise(document, text, terms)

    def _add_recognized(self, job: Job, reading: Reading) -> None:
        # Other pages of the file may have been recorded since this job was made.
        current = self._writer.documents[job.document.path]
        text = ""
        if reading.member:
            text = _with_attached_pages(self._writer.text(current), reading.member, reading.recognized)
        elif reading.recognized:
            text = _with_pages(self._writer.text(current), reading.recognized)
        if job.step == Step.SCANNED_PAGE:
            scans = tuple(page for page in current.scans if page != job.page)
            digest = current.digest or reading.document.digest
            self._writer.revise(current._replace(scans=scans, digest=digest, setback=""), text)
        elif reading.opening:
            # A new id, so that nothing made from the former opening is taken for this one's.
            self._writer.remove(current)
            document = reading.document._replace(setback="")
            self._writer.add(Reading(document, reading.opening, text or reading.text))
            self.tally["updated"] += current.path not in self.earlier
        else:
            self._writer.revise(reading.document._replace(setback=""), text)

    def _fail(self, job: Job, failure: Failure) -> None:
        path = job.document.path
        # Once may be a machine that slept. A file that stalls again is at fault.
        before = self._writer.documents.get(path)
        stalled = failure.reason == Reason.TOO_SLOW and before and before.setback == Reason.TOO_SLOW
        is_verdict = not failure.passing or (stalled and not self._hurried and path not in self.failed)
        setback = "" if is_verdict else failure.reason
        if setback:
            self.failed.add(path)
        if job.step in (Step.OPENING, Step.WHOLE):
            document = as_unreadable(job.document, failure.reason, failure.format)
            self.unread(document._replace(setback=setback, note=failure.detail))
        elif before and is_verdict:
            self._writer.revise(_given_up(before, job, failure))
        elif before and before.setback != setback:
            self._writer.revise(before._replace(setback=setback))

    def _is_current(self, document: Document) -> bool:
        return self._writer.documents.get(document.path) is document


def _given_up(document: Document, job: Job, failure: Failure) -> Document:
    """What was read stays, and the note says what was not."""
    why, document = describe(failure.reason, failure.format), document._replace(setback="")
    if job.step == Step.REST:
        note = " · ".join(filter(None, [document.note, f"not read to the end: {why}"]))
        return document._replace(partial=False, note=note)
    lost = job.page if job.step == Step.SCANNED_PAGE else document.scans[0]
    scans = tuple(page for page in document.scans if page != lost)
    note = document.note if document.reason == Reason.NOT_A_DOCUMENT else f"page {lost + 1} not read: {why}"
    return document._replace(awaits_ocr=False, scans=scans, note=note)


def _with_attached_pages(text: str, member: int, pages: Mapping[int, str]) -> str:
    """Each goes after what its page has, which for the first is the member's name."""
    members = text.split(MEMBER_BREAK)
    if member < len(members):  # else it is past the limit on text
        known = dict(enumerate(members[member].split(PAGE_BREAK)))
        added = {number: f"{known.get(number, '').rstrip()}\n{page}\n" for number, page in pages.items()}
        members[member] = _with_pages(members[member], added)
    return MEMBER_BREAK.join(members)[:LONGEST_TEXT]


def _with_pages(text: str, pages: Mapping[int, str]) -> str:
    all_pages = text.split(PAGE_BREAK)
    for number, page in pages.items():
        all_pages += [""] * (number + 1 - len(all_pages))
        all_pages[number] = page
    return PAGE_BREAK.join(all_pages)[:LONGEST_TEXT]
