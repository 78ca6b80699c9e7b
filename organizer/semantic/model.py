"""Finding the embedding model on disk, and fetching it when the user says so."""

import logging
import os
from importlib.util import find_spec
from pathlib import Path
from typing import Any, Self

from organizer.errors import Cancelled, DocorgError
from organizer.settings import Settings
from organizer.workers.progress import Progress, Stage

REPOSITORY = "Xenova/all-MiniLM-L6-v2"
TOKENIZER = "tokenizer.json"
WEIGHTS = "onnx/model_quantized.onnx"

_LIBRARIES = ("huggingface_hub", "onnxruntime", "tokenizers")
_BY_HAND = f"{TOKENIZER} and {WEIGHTS} from https://huggingface.co/{REPOSITORY}"


def can_run() -> bool:
    """Whether the model's libraries are installed. They lack wheels for some systems."""
    return all(map(find_spec, _LIBRARIES))


def is_available(settings: Settings) -> bool:
    """Whether the model can be used as things stand. Only the disk is consulted."""
    folder = _folder(settings) if can_run() else None
    return folder is not None and _holds_model(folder)


def model_folder(settings: Settings) -> Path | None:
    """The folder that the settings name, or else the one in Hugging Face's cache; None before a download."""
    _require_libraries()
    folder = _folder(settings)
    if folder and not _holds_model(folder):
        raise DocorgError(f"{folder} holds no embedding model. Put in it {_BY_HAND}.")
    return folder


def weights_in(folder: Path) -> Path:
    """Laid out as in the repository, or side by side as a browser saves them."""
    nested = folder / WEIGHTS
    return nested if nested.is_file() else folder / nested.name


def _holds_model(folder: Path) -> bool:
    return (folder / TOKENIZER).is_file() and weights_in(folder).is_file()


def _require_libraries() -> None:
    if not can_run():
        raise DocorgError(f"The embedding model needs these packages: pip install {' '.join(_LIBRARIES)}")


def _folder(settings: Settings) -> Path | None:
    return Path(settings.model).expanduser().absolute() if settings.model else _cached()


def _quiet_hub() -> None:
    # Both are read on import. Plain HTTP is quick enough at this size, and can be cancelled.
    os.environ.update(HF_HUB_DISABLE_TELEMETRY="1", HF_HUB_DISABLE_XET="1")


def _cached() -> Path | None:
    _quiet_hub()
    from huggingface_hub import try_to_load_from_cache

    found = try_to_load_from_cache(REPOSITORY, TOKENIZER)
    return Path(found).parent if isinstance(found, str) and _holds_model(Path(found).parent) else None


def download(progress: Progress) -> Path:
    """Fetch the model unless it is there. Nothing else in docorg reaches the internet: ask the user first."""
    _require_libraries()
    if folder := _cached():
        return folder
    from huggingface_hub import hf_hub_download

    # Its warnings about retries and tokens would land in the middle of the screen.
    logging.getLogger("huggingface_hub").setLevel(logging.ERROR)
    progress.report(Stage.DOWNLOADING)
    try:
        hf_hub_download(REPOSITORY, WEIGHTS, token=False, tqdm_class=_bar(progress))
        tokenizer = hf_hub_download(REPOSITORY, TOKENIZER, token=False, tqdm_class=_bar(Progress()))
    except Cancelled:
        raise
    except Exception as error:  # the hub lets through the errors of whichever HTTP library it uses
        raise DocorgError(
            f"The embedding model could not be downloaded ({type(error).__name__}). "
            f"Check the connection, or set `model` to a folder that holds {_BY_HAND}."
        ) from error
    return Path(tokenizer).parent


def _bar(progress: Progress) -> Any:
    """A class with as much of tqdm's interface as a download uses, reporting bytes to `progress`."""

    class Bar:
        def __init__(self, total: int | None = None, initial: int = 0, **_: object) -> None:
            self._done, self._total = initial, total or 0

        def __enter__(self) -> Self:
            return self

        def __exit__(self, *_: object) -> None:
            pass

        def update(self, count: int) -> None:
            self._done += count
            progress.report(Stage.DOWNLOADING, self._done, self._total)

    return Bar
