"""What the user has decided, kept between runs: the review in progress, and rejected moves."""

import json
import os
import tempfile
from collections.abc import Callable, Mapping
from pathlib import Path

from organizer.errors import DocorgError, PlanError, cause
from organizer.model import Document, Folder, Plan
from organizer.plan import jsonform
from organizer.plan.edits import rejected_paths
from organizer.state import make_private, state_directory

REJECTIONS_VERSION = 1


class Memory:
    def __init__(self, root: Path) -> None:
        self._review = state_directory("data", root) / "review.json"
        self._rejections = self._review.with_name("rejections.json")
        self._written: dict[int, tuple[Folder, str]] = {}

    def review(self) -> Plan | None:
        try:
            return jsonform.loads(self._review.read_bytes()) if self._review.exists() else None
        except (PlanError, OSError) as error:
            raise DocorgError(
                f"Cannot open the saved review {self._review}: {error} Delete it to start again."
            ) from error

    def save_review(self, plan: Plan | None) -> None:
        if plan is None:
            self._review.unlink(missing_ok=True)
        else:
            # An edit changes one folder, and a large plan takes a second to write out whole.
            self._written = {
                id(f): self._written.get(id(f)) or (f, jsonform.folder_json(f)) for f in plan.folders
            }
            _write(self._review, jsonform.dumps(plan, lambda folder: self._written[id(folder)][1]))

    def rejected(self, documents: Mapping[str, Document]) -> set[str]:
        """A rejection follows its file through edits, by path, and through renames, by content."""
        stored = self._stored()
        renamed = {digest for path, digest in stored.items() if digest and path not in documents}
        followed = {path for path, d in documents.items() if d.digest.hex() in renamed} if renamed else set()
        return stored.keys() | followed

    def note_rejections(self, plan: Plan, catalogued: Callable[[], Mapping[str, Document]]) -> None:
        """Remember the plan's rejections, and forget those that it takes back."""
        stored, rejected = self._stored(), rejected_paths(plan)
        if not stored and not rejected:
            return
        documents = catalogued()
        seen = (
            {file.path for folder in plan.folders for file in folder.files}
            if stored.keys() - rejected
            else rejected
        )

        def digest(path: str) -> str:
            return documents[path].digest.hex() if path in documents else ""

        renamed_to = set(map(digest, seen)) if any(path not in documents for path in stored) else set()
        kept = {p: d for p, d in stored.items() if p not in seen and (p in documents or d not in renamed_to)}
        kept |= {path: digest(path) for path in sorted(rejected)}
        if kept != stored:
            _write(self._rejections, json.dumps({"version": REJECTIONS_VERSION, "rejected": kept}, indent=0))

    def _stored(self) -> dict[str, str]:
        if not self._rejections.exists():
            return {}
        try:
            stored = json.loads(self._rejections.read_bytes())
            if stored["version"] > REJECTIONS_VERSION:
                raise DocorgError(f"{self._rejections} was written by a newer docorg. Upgrade docorg.")
            return dict(stored["rejected"])
        except (OSError, ValueError, KeyError, TypeError) as error:
            raise DocorgError(
                f"{self._rejections} is damaged. Delete it to forget rejected moves."
            ) from error


def _write(path: Path, text: str) -> None:
    """Whole or not at all."""
    try:
        with tempfile.TemporaryDirectory(dir=make_private(path.parent)) as scratch:
            draft = Path(scratch, path.name)
            draft.touch(mode=0o600)
            with draft.open("wb") as file:
                file.write(text.encode())
                file.flush()
                os.fsync(file.fileno())
            draft.replace(path)
    except OSError as error:
        raise DocorgError(f"Cannot save {path}: {cause(error)}.") from error
