import sys
from pathlib import Path
from typing import Any

import numpy as np
import pytest

from organizer.errors import Cancelled, DocorgError
from organizer.semantic.encoder import DIMENSIONS, embed
from organizer.semantic.model import TOKENIZER, WEIGHTS, download, is_available, model_folder
from organizer.settings import Settings
from organizer.workers.progress import Progress

hub = pytest.importorskip("huggingface_hub")


def fill(folder: Path, *names: str) -> None:
    for name in names:
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text("stand-in")


@pytest.fixture
def cache(tmp_path: Path, monkeypatch: pytest.MonkeyPatch) -> Path:
    """An empty cache, which a stand-in for the hub fills."""

    def fetch(_: str, name: str, tqdm_class: Any, **__: object) -> str:
        with tqdm_class(total=10, initial=0, desc=name) as bar:
            bar.update(4)
            bar.update(6)
        fill(tmp_path, name)
        return str(tmp_path / name)

    def look_up(_: str, name: str) -> str | None:
        return str(tmp_path / name) if (tmp_path / name).exists() else None

    monkeypatch.setattr(hub, "hf_hub_download", fetch)
    monkeypatch.setattr(hub, "try_to_load_from_cache", look_up)
    return tmp_path


@pytest.mark.parametrize("weights", [WEIGHTS, Path(WEIGHTS).name])
def test_a_named_folder_is_used(tmp_path: Path, weights: str) -> None:
    fill(tmp_path, TOKENIZER, weights)
    assert model_folder(Settings(model=str(tmp_path))) == tmp_path


def test_a_named_folder_without_the_model_says_what_to_put_there(tmp_path: Path) -> None:
    with pytest.raises(DocorgError, match=WEIGHTS):
        model_folder(Settings(model=str(tmp_path)))


def test_a_missing_library_says_what_to_install(monkeypatch: pytest.MonkeyPatch) -> None:
    monkeypatch.setitem(sys.modules, "onnxruntime", None)
    with pytest.raises(DocorgError, match=r"pip install .*onnxruntime"):
        download(Progress())


def test_the_first_use_announces_the_download_and_the_second_makes_none(cache: Path) -> None:
    reports: list[tuple[str, int, int]] = []
    for _ in range(2):
        assert download(Progress(lambda *report: reports.append(report))) == cache
    assert [(done, total) for _, done, total in reports] == [(0, 0), (4, 10), (10, 10)]
    assert "MB" in reports[0][0]


def test_only_a_download_makes_the_model_available(cache: Path) -> None:
    assert not is_available(Settings()) and model_folder(Settings()) is None
    assert not (cache / TOKENIZER).exists()
    download(Progress())
    assert is_available(Settings()) and model_folder(Settings()) == cache


def test_half_a_model_is_completed(cache: Path) -> None:
    fill(cache, TOKENIZER)
    assert (download(Progress()) / WEIGHTS).exists()


def test_a_download_can_be_cancelled(cache: Path) -> None:
    progress = Progress(lambda *_: progress.cancel())
    with pytest.raises(Cancelled):
        download(progress)


def test_a_failed_download_says_what_to_do(cache: Path, monkeypatch: pytest.MonkeyPatch) -> None:
    def fail(*_: object, **__: object) -> None:
        raise ConnectionError

    monkeypatch.setattr(hub, "hf_hub_download", fail)
    with pytest.raises(DocorgError, match="Check the connection"):
        download(Progress())


def test_damaged_files_are_reported(tmp_path: Path) -> None:
    fill(tmp_path, TOKENIZER, WEIGHTS)
    with pytest.raises(DocorgError, match="cannot be loaded"):
        embed(tmp_path, ["roses"])


@pytest.mark.model
def test_vectors_are_unit_rows_that_follow_meaning() -> None:
    vectors = embed(download(Progress()), ["a kitten", "a young cat", "income tax", "", "x " * 900])
    assert (vectors.shape, vectors.dtype) == ((5, DIMENSIONS), np.float32)
    assert np.allclose(np.linalg.norm(vectors, axis=1), 1, atol=1e-5)
    assert vectors[0] @ vectors[1] > vectors[0] @ vectors[2] + 0.3


@pytest.mark.model
def test_a_vector_does_not_depend_on_its_batch() -> None:
    folder = download(Progress())
    assert np.array_equal(embed(folder, ["a kitten"])[0], embed(folder, ["tax " * 50, "a kitten"])[1])
