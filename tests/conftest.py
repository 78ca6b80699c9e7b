import os
import signal

import pytest
from hypothesis import HealthCheck, settings

from organizer import Organizer
from tests.folders import library

settings.register_profile(
    "seeded", derandomize=True, deadline=None, database=None, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")
# A shell's background jobs ignore Ctrl-C, and the processes that tests interrupt would inherit that.
signal.signal(signal.SIGINT, signal.default_int_handler)


@pytest.fixture(autouse=True)
def home(tmp_path_factory, monkeypatch):
    path = tmp_path_factory.mktemp("home")
    monkeypatch.setenv("DOCORG_HOME", str(path))
    monkeypatch.delenv("NO_COLOR", raising=False)
    return path


@pytest.fixture
def folder(tmp_path):
    path = tmp_path / "papers"
    path.mkdir()
    return path.resolve()


@pytest.fixture
def messy(folder):
    """Six loose documents on each of three subjects."""
    library(folder)
    return folder


@pytest.fixture
def organizer(folder):
    return Organizer(folder, workers=min(2, os.cpu_count() or 1), ocr=False)
