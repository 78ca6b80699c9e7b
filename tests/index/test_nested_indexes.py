import pytest

from organizer import Organizer
from tests.folders import library, write


@pytest.mark.parametrize("refreshed", ["", "sub"])
def test_a_deleted_file_leaves_the_other_index_too(folder, home, refreshed):
    library(folder, into="sub/")
    write(folder, {"sub/note.txt": "The zanzibar ferry leaves at noon."})
    for each in (folder, folder / "sub"):
        Organizer(each, workers=1).index()
    (folder / "sub/note.txt").unlink()
    Organizer(folder / refreshed, workers=1).index()
    assert not [path for path in home.rglob("*") if path.is_file() and b"zanzibar" in path.read_bytes()]
