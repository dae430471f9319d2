"""The library's typed columns as DataFrames."""

from typing import Any, TypeAlias

import numpy as np
import pandas as pd

from tiecast._labels import Labels

# Each column's title, type and values. Text comes as a list and each row's position there.
Columns: TypeAlias = list[tuple[str, str, Any]]


def _column(kind: str, values: Any, labels: Labels | None) -> Any:  # noqa: ANN401
    if kind == "mixed":
        return [np.nan if cell is None else cell for cell in values]
    if kind in ("text", "author"):
        texts, codes = values
        index = labels.index(texts) if labels and kind == "author" else pd.Index(texts, dtype=str)
        rows = codes.view(np.int32)
        if -1 in rows:
            return index.array.take(rows, allow_fill=True)
        return index.take(rows) if kind == "author" else index
    if kind == "count" and not np.isnan(values).any():
        return values.astype(np.int64)
    return values.astype(np.float32) if kind == "single" else values


def frame_of(columns: Columns, labels: Labels | None = None) -> pd.DataFrame:
    """With `labels`, authors come back as the caller named them."""
    values = {c: _column(kind, cells, labels) for c, (_, kind, cells) in enumerate(columns)}
    return pd.DataFrame(values, copy=False).set_axis([title for title, *_ in columns], axis=1)
