"""The columns of a DataFrame, in the forms that the library reads in place."""

from collections.abc import Callable, Iterable
from itertools import chain
from typing import Any, NamedTuple, TypeAlias

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from tiecast import _core
from tiecast._labels import spelling

COLLECTIONS = (list, tuple, set, frozenset, np.ndarray)


class Chunk(NamedTuple):
    """Some rows of a column. `ColumnChunk` in table/memory_rows.hpp explains the parts."""

    # Texts; Arrow's offsets and bytes; or numbers.
    values: list[str] | tuple[NDArray[np.uint64], NDArray[np.uint8]] | NDArray[Any]
    codes: NDArray[np.int64] | None = None
    starts: NDArray[np.uint64] | None = None
    is_list: NDArray[np.uint8] | None = None


Column: TypeAlias = list[Chunk]
Spell: TypeAlias = Callable[[list[Any]], list[str]]


def is_missing(value: object) -> bool:
    return not isinstance(value, COLLECTIONS) and pd.isna(value) is True


def members(cell: Iterable[object]) -> list[object]:
    return sorted(cell, key=spelling) if isinstance(cell, set | frozenset) else list(cell)


def cell_text(value: object, separator: str = "; ") -> str:
    if isinstance(value, str):
        return value
    if isinstance(value, COLLECTIONS):
        return separator.join(cell_text(item, "|") for item in members(value))
    return "" if is_missing(value) else spelling(value)


def coded(column: pd.Series, spell: Spell) -> Chunk:
    """Spells each distinct value once."""
    codes, values = pd.factorize(column)
    return Chunk(spell(values.tolist()), codes.astype(np.int64, copy=False))


def with_lists(cells: list[Any], spell: Spell) -> Chunk:
    """For cells that may be lists. `spell` gets all their items at once."""
    is_list = [isinstance(cell, COLLECTIONS) for cell in cells]
    rows = [members(cell) if many else [cell] for cell, many in zip(cells, is_list, strict=True)]
    starts = np.cumsum([0, *map(len, rows)], dtype=np.uint64)
    return Chunk(spell(list(chain.from_iterable(rows))), None, starts, np.array(is_list, np.uint8))


def _arrow_texts(array: Any) -> Chunk:  # noqa: ANN401
    array = array.cast("large_string")
    # Arrow leaves it open what a missing value holds.
    if array.null_count and np.diff(_offsets(array))[np.asarray(array.is_null())].any():
        array = array.fill_null("")
    return Chunk((_offsets(array), np.frombuffer(array.buffers()[2] or b"", np.uint8)))


def _offsets(array: Any) -> NDArray[np.uint64]:  # noqa: ANN401
    return np.frombuffer(array.buffers()[1], np.uint64, len(array) + 1, 8 * array.offset)


def text_column(column: pd.Series) -> Column | None:
    """None unless it holds some text, and nothing else but gaps."""
    if not pd.api.types.is_string_dtype(column.dtype):
        return None
    if isinstance(column.array, pd.arrays.ArrowExtensionArray):
        return [_arrow_texts(part) for part in column.array.__arrow_array__().chunks if len(part)]
    cells = np.asarray(column.array, object)
    chunks, size = [], 0
    # In parts that stay in the processor's cache.
    for start in range(0, len(cells), 4096):
        part = np.ascontiguousarray(cells[start : start + 4096])
        packed = _core.pack_texts(part) or _core.pack_texts(np.where(pd.isna(part), "", part))
        if packed is None:
            return None
        chunks.append(Chunk(packed))
        size += len(packed[1])
    return chunks if size else None


def column_of(column: pd.Series) -> Column:
    if texts := text_column(column):
        return texts
    if isinstance(column.dtype, np.dtype) and column.dtype.kind in "if":
        return [Chunk(np.ascontiguousarray(column, f"{column.dtype.kind}8"))]
    if column.dtype.kind == "O" and not isinstance(column.dtype, pd.CategoricalDtype):
        return [with_lists(column.tolist(), lambda items: [cell_text(i, "|") for i in items])]
    return [coded(column, lambda values: list(map(cell_text, values)))]
