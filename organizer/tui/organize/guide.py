"""The guided review: the few files that settle the most, one at a time, and then an offer for the rest."""

from collections.abc import Callable
from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Vertical
from textual.screen import ModalScreen

from organizer.browse import Content
from organizer.model import Accept, Alternative, Left, Plan, name_of
from organizer.plan import edits
from organizer.text.display import counted, printable
from organizer.tui.dialogs import Paragraphs
from organizer.tui.facts import about
from organizer.tui.organize.asking import Asking
from organizer.tui.organize.folder_rows import Entry
from organizer.tui.organize.panes import GLANCE, glance
from organizer.tui.organize.reviewing import Reviewing
from organizer.tui.session import Session
from organizer.tui.widgets.bars import Bar, footer_line
from organizer.tui.widgets.reader import Page, Reader

OFFERED = 4
WAIT_SECONDS = 0.02


class Guide(ModalScreen[None]):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding(keys, action, priority=True)
        for keys, action in (
            ("escape,q", "leave"),
            ("space", "pick(0)"),
            *((str(number), f"pick({number - 1})") for number in range(1, OFFERED + 1)),
            ("m", "move"),
            ("r", "rename"),
            ("x", "reject"),
            ("s", "skip"),
            ("u", "take_back"),
            ("o", "view"),
            ("a", "accept('confident')"),
            ("A", "accept('all')"),
        )
    ]

    def __init__(
        self, session: Session, reviewing: Reviewing, asking: Asking, view: Callable[[str], None]
    ) -> None:
        super().__init__()
        self._session, self._reviewing, self._asking, self._view = session, reviewing, asking, view
        self._reader, self._keys = Reader("guide-text"), Bar()
        self.asked: Entry | None = None
        self._answered: list[str] = []
        self._skipped: set[str] = set()
        self._again = ""
        self._goes_on = self._waiting = False

    def compose(self) -> ComposeResult:
        with Vertical(id="dialog", classes="guide"):
            yield self._reader
            yield self._keys

    def on_mount(self) -> None:
        self._ask_next()

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        """A key pressed before its question is on the screen answers nothing."""
        return action == "leave" or not self._waiting

    def action_leave(self) -> None:
        self.dismiss()

    def action_pick(self, number: int) -> None:
        entry = self.asked
        if entry is None:
            self._goes_on = True
            self._ask_next()
        elif number < len(choices := _choices(entry)):
            if number == 0 and not isinstance(entry, Left):
                self._reviewing.decide([entry], "accepted")
            else:
                self._reviewing.rearrange(
                    lambda plan: edits.move_to(plan, [entry.path], choices[number].folder)
                )
            self._done_with(entry)

    async def action_move(self) -> None:
        if entry := self.asked:
            await self._asking.move([entry], lambda: self._done_with(entry))

    async def action_rename(self) -> None:
        entry, plan = self.asked, self._reviewing.plan
        if plan and entry and not isinstance(entry, Left) and entry.folder:
            await self._asking.rename_folder(edits.find(plan, entry.folder), lambda: self._ask_again(entry))

    def action_reject(self) -> None:
        if isinstance(entry := self.asked, Left):
            self.action_skip()
        elif entry:
            self._reviewing.decide([entry], "rejected")
            self._done_with(entry)

    def action_skip(self) -> None:
        if self.asked:
            self._skipped.add(self.asked.path)
            self._ask_next()

    def action_take_back(self) -> None:
        if self._answered and self._reviewing.take_back() and (plan := self._reviewing.plan):
            # The last edit may have been a folder's name, and then the question stays.
            stands = any(f.path == self._answered[-1] and f.decision != "pending" for f in plan.files())
            self._again = self.asked.path if stands and self.asked else "" if stands else self._answered.pop()
            self._ask_next()

    def action_view(self) -> None:
        if self.asked:
            self._view(self.asked.path)

    def action_accept(self, which: Accept) -> None:
        self._reviewing.rearrange(lambda plan: edits.accept(plan, which))
        self.dismiss()

    def _done_with(self, entry: Entry) -> None:
        self._answered.append(entry.path)
        self._ask_next()

    def _ask_again(self, entry: Entry) -> None:
        self._again = entry.path
        self._ask_next()

    def _ask_next(self) -> None:
        self._waiting = True
        plan = self._reviewing.plan
        if (
            self._session.working.busy or plan is None
        ):  # the next question depends on what the last answer taught
            self.set_timer(WAIT_SECONDS, self._ask_next)
            return
        entry = self.asked = self._next(plan)
        if entry is None:
            self._show("That settles the most", _offer(plan), "", _OFFER_KEYS)
        else:
            browser = self._session.browser
            self._session.filtering.replace(
                lambda _: browser.content(entry.path, GLANCE),
                lambda content: self._question(plan, entry, content),
            )

    def _next(self, plan: Plan) -> Entry | None:
        pending: dict[str, Entry] = {entry.path: entry for entry in plan.left if entry.code == "fits_nothing"}
        pending |= {file.path: file for file in plan.files() if file.decision == "pending"}
        order = [self._again, *(plan.next if self._goes_on else plan.next[: plan.questions])]
        self._again = ""
        return next((pending[path] for path in order if path in pending and path not in self._skipped), None)

    def _question(self, plan: Plan, entry: Entry, content: Content | None) -> None:
        choices = [
            (
                printable(f"  {number}  {folder or 'stays where it is'}  {score:.0%}"),
                "good" if number == 1 else "",
            )
            for number, (folder, score) in enumerate(_choices(entry), 1)
        ]
        facts = about(content.document) if content else []
        more = "" if self._goes_on else f" · about {max(plan.questions, 1)} to go"
        head = [
            *facts,
            (printable(name_of(entry.path)), "muted"),
            ("", ""),
            *(choices or [("Fits no folder.", "doubt")]),
        ]
        self._show(f"Where does this belong?{more}", head, glance(content), _QUESTION_KEYS)

    def _show(self, title: str, head: Paragraphs, text: str, keys: list[tuple[str, str, str]]) -> None:
        followed = self._reviewing.followed if self._answered else 0
        self._reader.set_title(title)
        self._reader.show(Page(head, text))
        self._reader.set_title(title, f"{counted(followed, 'file')} followed" if followed else "")
        self._keys.show(footer_line([*keys, ("leave", "esc", "close")], 1, self._keys.size.width or 78))
        self._waiting = False


_QUESTION_KEYS = [
    ("pick(0)", "space", "yes"),
    ("pick(1)", "2-4", "other"),
    ("move", "m", "move to"),
    ("rename", "r", "rename folder"),
    ("reject", "x", "no"),
    ("skip", "s", "skip"),
    ("take_back", "u", "back"),
    ("view", "o", "open"),
]
_OFFER_KEYS = [
    ("accept('all')", "A", "accept the rest"),
    ("accept('confident')", "a", "only the confident"),
    ("pick(0)", "space", "keep asking"),
]


def _choices(entry: Entry) -> list[Alternative]:
    if isinstance(entry, Left):
        return list(entry.guesses[:OFFERED])
    return [Alternative(entry.folder, entry.confidence), *entry.alternatives][:OFFERED]


def _offer(plan: Plan) -> Paragraphs:
    pending = [file for file in plan.files() if file.decision == "pending"]
    if not pending:
        return [("No move is left to decide.", "good")]
    confident = sum(file.confident for file in pending)
    likely = sum(file.confidence for file in pending) / len(pending)
    return [
        (
            f"{counted(len(pending), 'move')} to go, {confident:,} of them confident.",
            "strong",
        ),
        (f"About {likely:.0%} are likely to be as you want them.", ""),
        ("", ""),
        ("Accepting moves nothing yet: you see the whole change first, and can undo it afterwards.", "muted"),
    ]
