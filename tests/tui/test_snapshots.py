"""How each screen looks. After a deliberate change: pytest tests/tui --snapshot-update"""

import os

import pytest

from organizer import Organizer
from organizer.model import Alternative, Folder, Plan, PlannedFile
from organizer.plan.saved_review import SavedReview
from organizer.tui.app import Docorg
from tests.folders import library, write
from tests.tui.driving import User

NARROW, WIDE = (80, 24), (130, 30)
SCENES = {
    "browse": (WIDE, ""),
    "browse-narrow": (NARROW, "G"),
    "search": (WIDE, "/orb"),
    "help": (NARROW, "?"),
    "organize": (WIDE, "2 lx"),
    "organize-narrow": (NARROW, "2d"),
    "organize-light": (NARROW, "2a"),
    "organize-no-colour": (NARROW, "2l x"),
    "picker": (NARROW, "2lmo"),
    "confirm": (NARROW, "2A\n"),
    "history-empty": (NARROW, "3"),
}


@pytest.mark.parametrize("scene", SCENES)
def test_scene(scene, snap_compare, folder, monkeypatch):
    library(folder, each=4)
    write(folder, {"模型.txt": "语言模型\n\n我们提出了一个新的语言模型"})
    for path in folder.iterdir():
        os.utime(path, (1700049600, 1700049600))
    monkeypatch.setenv("HOME", str(folder.parent))
    monkeypatch.setattr("organizer.search.searcher.time", type("Clock", (), {"perf_counter": lambda: 0}))
    if "no-colour" in scene:
        monkeypatch.setenv("NO_COLOR", "1")
    theme = "textual-light" if "light" in scene else "textual-dark"
    organizer = Organizer(folder, refresh=False, workers=1, theme=theme)
    organizer.index()
    # A saved review, so that a better grouping does not change the pictures.
    SavedReview(folder).save(Plan(str(folder), tuple(map(_folder, ("sky", "food", "law")))))
    size, keys = SCENES[scene]

    async def act(pilot):
        user = User(pilot)
        await user.settle()
        await user.press(*({"\n": "enter", " ": "space"}.get(key, key) for key in keys))

    app = Docorg(organizer)
    try:
        assert snap_compare(app, terminal_size=size, run_before=act)
    finally:
        app.session.close()


def _folder(subject):
    paths = [f"{subject}{n}.txt" for n in range(4)] + ["模型.txt"] * (subject == "law")
    others = (Alternative("food" if subject == "sky" else "sky", 0.12),)
    files = (
        PlannedFile(path, 0.98 - 0.11 * n, why=("one", "two"), alternatives=others)
        for n, path in enumerate(paths)
    )
    return Folder(subject, terms=("first", "second", "third"), files=tuple(files))
