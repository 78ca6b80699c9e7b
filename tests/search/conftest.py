import pytest

from organizer.index.store import Index
from organizer.search.searcher import Searcher
from organizer.settings import Settings
from organizer.workers.progress import Progress
from tests.folders import write


@pytest.fixture(scope="session")
def searcher_of(tmp_path_factory):
    """Makes a real index of the files, in a home of its own."""

    def make(files, former_names=dict, **options):
        root, settings = tmp_path_factory.mktemp("files"), Settings(workers=1, ocr=False, **options)
        write(root, files)
        with pytest.MonkeyPatch.context() as patch:
            patch.setenv("DOCORG_HOME", str(tmp_path_factory.mktemp("home")))
            index = Index(root, settings)
            index.refresh(Progress())
        return Searcher(index.view, settings, former_names)

    return make
