import pytest

from organizer import Organizer


@pytest.fixture
def organizer(folder):
    return Organizer(folder, workers=1, ocr=False)
