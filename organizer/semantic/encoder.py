"""Documents as vectors, by MiniLM."""

import os
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import NDArray

from organizer.errors import DocorgError
from organizer.semantic.excerpts import excerpt
from organizer.semantic.model import TOKENIZER, weights_in

if TYPE_CHECKING:
    from tokenizers import CompiledTokenizer

__all__ = ["DIMENSIONS", "VERSION", "embed", "excerpt"]

# Stamps stored vectors. Change it with the model, the excerpt or the number of tokens.
VERSION = "all-MiniLM-L6-v2 int8 96 tokens, excerpt 1"
DIMENSIONS = 384
# Time grows with their number, and twice as many group no better.
_MOST_TOKENS = 96


def embed(model_folder: Path, excerpts: list[str]) -> NDArray[np.float32]:
    """One unit row for each excerpt: shape (len(excerpts), DIMENSIONS).

    The model runs on one excerpt at a time. It is quantised to the range of whatever it is given, so
    in a batch each vector would depend on the others. On one core a batch is no faster.
    """
    tokenizer, session = _load(model_folder)
    vectors = np.empty((len(excerpts), DIMENSIONS), np.float32)
    for vector, text in zip(vectors, excerpts, strict=True):
        ids = np.array([tokenizer.encode(text).ids], np.int64)
        inputs = {"input_ids": ids, "attention_mask": np.ones_like(ids), "token_type_ids": np.zeros_like(ids)}
        vector[:] = session.run(None, inputs)[0][0].mean(axis=0)
    vectors /= np.linalg.norm(vectors, axis=1, keepdims=True)
    return vectors


@cache
def _load(folder: Path) -> tuple["CompiledTokenizer", Any]:
    os.environ["ORT_DISABLE_TELEMETRY"] = "1"  # read on import
    import onnxruntime
    from tokenizers import Tokenizer, Truncation

    onnxruntime.disable_telemetry_events()
    options = onnxruntime.SessionOptions()
    # The workers already take a core each.
    options.intra_op_num_threads = options.inter_op_num_threads = 1
    try:
        tokenizer = Tokenizer.from_file(folder / TOKENIZER)
        session = onnxruntime.InferenceSession(weights_in(folder), options, ["CPUExecutionProvider"])
    except Exception as error:  # onnxruntime's errors have no narrower base
        raise DocorgError(f"The embedding model in {folder} cannot be loaded. Download it again.") from error
    tokenizer.padding, tokenizer.truncation = None, Truncation(max_length=_MOST_TOKENS)
    return tokenizer.compile(), session
