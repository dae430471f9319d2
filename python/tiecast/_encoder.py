"""A caller's own way to turn texts into vectors, which takes the place of matching by words."""

import functools
from collections.abc import Callable
from typing import Any, Protocol, TypeAlias

import numpy as np
from numpy.typing import ArrayLike, NDArray

from tiecast._errors import InputError, UsageError
from tiecast._watcher import Watcher


class SentenceModel(Protocol):
    def encode(self, texts: list[str], /) -> Any: ...  # noqa: ANN401


Encoder: TypeAlias = str | SentenceModel | Callable[[list[str]], ArrayLike]
Vectors: TypeAlias = NDArray[np.float32]
# An encoder, and the vectors that it gave for a model's papers.
Kept: TypeAlias = list[tuple[Encoder, Vectors]]

# So many texts are encoded between two steps of the progress bar.
_BATCH = 256


@functools.lru_cache(maxsize=1)
def _named(name: str) -> SentenceModel:
    try:
        from sentence_transformers import SentenceTransformer
    except ImportError as error:
        raise UsageError(
            "an encoder's name needs sentence-transformers. Install tiecast[encoder]."
        ) from error
    model: SentenceModel = SentenceTransformer(name)
    return model


class Adapter:
    """What the library calls. It checks the vectors, and keeps those of the papers in `kept`."""

    def __init__(self, encoder: Encoder, kept: Kept, watcher: Watcher) -> None:
        model = _named(encoder) if isinstance(encoder, str) else encoder
        encode = getattr(model, "encode", model)
        if isinstance(model, bytes) or not callable(encode):
            raise TypeError(
                f"encoder takes a model, its name or a function, not {type(encoder).__name__}."
            )
        self._encoder, self._encode, self._kept, self._watcher = encoder, encode, kept, watcher

    def __call__(self, texts: list[str], papers: bool) -> Vectors:
        if not papers:
            return self._vectors(texts)
        if not self._kept or self._kept[0][0] != self._encoder:
            self._kept[:] = [(self._encoder, self._vectors(texts))]
        return self._kept[0][1]

    def _vectors(self, texts: list[str]) -> Vectors:
        """Of unit length, or zero for an empty text. Texts of like length share a batch."""
        order = sorted(
            (i for i, text in enumerate(texts) if text.strip()), key=lambda i: len(texts[i])
        )
        vectors = np.zeros((len(texts), 0), np.float32)
        for first in range(0, len(order), _BATCH):
            batch = order[first : first + _BATCH]
            rows = np.asarray(self._encode([texts[i] for i in batch]), np.float32)
            if first == 0 and rows.ndim == 2:
                vectors = np.zeros((len(texts), rows.shape[1]), np.float32)
            if rows.shape != (len(batch), vectors.shape[1]) or not rows.size:
                raise InputError(
                    f"the encoder gave an array of shape {rows.shape} for {len(batch)} texts. It "
                    "must give a row for each, and all of one length."
                )
            if not np.isfinite(rows).all():
                raise InputError("the encoder gave a number that is not finite.")
            lengths = np.linalg.norm(rows, axis=1, keepdims=True)
            vectors[batch] = rows / np.where(lengths == 0, 1, lengths)
            self._watcher.progress("Encoding", (first + len(batch)) / len(order))
        return vectors
