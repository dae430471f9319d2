"""DataFrames as tables for the library, with a name for each author's label."""

import json
from collections.abc import Iterable, Mapping
from typing import Any, TypeAlias

import numpy as np
import pandas as pd

from tiecast import _core
from tiecast._columns import (
    COLLECTIONS,
    Chunk,
    Column,
    cell_text,
    coded,
    column_of,
    is_missing,
    members,
    text_column,
    with_lists,
)
from tiecast._errors import InputError
from tiecast._labels import Labels

Table: TypeAlias = list[tuple[str, Column]]


def _whole_if_widened(column: pd.Series) -> pd.Series:
    """Undoes what a gap does to a column of integers."""
    return column.convert_dtypes() if column.dtype.kind == "f" and column.hasnans else column


def _added_names(column: pd.Series, labels: Labels) -> Chunk:
    def spell(values: list[Any]) -> list[str]:
        names = iter(labels.add([value for value in values if value != ""]))
        return ["" if value == "" else next(names) for value in values]

    return coded(column, spell)


def _printed(record: dict[Any, Any]) -> str:
    def plain(value: object) -> object:
        if isinstance(value, COLLECTIONS):
            return members(value)
        return None if is_missing(value) else str(value)

    return json.dumps(record, default=plain, ensure_ascii=False, skipkeys=True)


def _author_cells(column: pd.Series, labels: Labels, all_ids: list[str]) -> Column:
    """Text is left to the library's rules on names. Any other label is an id."""
    if texts := text_column(column):
        labels.partial = True
        return texts

    def spell(mentions: list[Any]) -> list[str]:
        # The library finds the name and the id in a printed record.
        mentions = [_printed(each) if isinstance(each, dict) else each for each in mentions]
        authors = dict.fromkeys(mentions)
        names: dict[object, str] = {name: name for name in authors if isinstance(name, str)}
        ids = [author for author in authors if author not in names and not is_missing(author)]
        labels.partial |= bool(names)
        id_names = labels.add(ids, reserved=set(names.values()))
        all_ids.extend(id_names)
        names.update(zip(ids, id_names, strict=True))
        return [names.get(author, "") for author in mentions]

    return [with_lists(_whole_if_widened(column).tolist(), spell)]


def _links_of_matrix(frame: pd.DataFrame) -> pd.DataFrame:
    """Any frame but an adjacency matrix, whose rows are labelled as its columns are, is kept."""
    square = len(frame) > 1 and frame.index.equals(frame.columns)
    if not square or not all(map(pd.api.types.is_numeric_dtype, frame.dtypes)):
        return frame
    weights = frame.to_numpy(np.float64, na_value=0)
    # Any frame without labels has the same numbers on both sides.
    if isinstance(frame.index, pd.RangeIndex) and weights.diagonal().any():
        return frame
    rows, columns = np.nonzero(weights)
    authors = frame.index.to_flat_index().astype(object)
    ends = {"source": authors[rows], "target": authors[columns], "weight": weights[rows, columns]}
    # A row without a target keeps an author who has no links.
    return (
        pd.DataFrame(ends)
        .reindex(range(len(rows) + len(authors)))
        .assign(source=[*authors[rows], *authors])
    )


def _columns(frame: pd.DataFrame) -> list[tuple[str, pd.Series]]:
    """The levels of the index that have a name count as columns."""
    levels = [name for name in frame.index.names if name is not None and name not in frame]
    if levels:
        frame = frame.reset_index(levels)
    return [(cell_text(title, " "), column) for title, column in frame.items()]


def data_table(frame: pd.DataFrame, labels: Labels, request: dict[str, Any]) -> Table:
    """Papers, authorships or links."""
    columns, arguments = _columns(_links_of_matrix(frame)), request["arguments"]
    titles = [title for title, _ in columns]
    named = {key: texts for key, texts in arguments.items() if key.endswith("-column")}
    layout = _core.table_layout(titles, named)
    ready: dict[int, Column] = {}
    if "authors" in layout:
        # Plain numbers under "co-authors" are a count.
        numeric = pd.api.types.is_numeric_dtype
        more = [c for c in layout["coauthors"] if not numeric(columns[c][1].infer_objects())]
        for c in sorted(layout["authors"] + more):
            ready[c] = _author_cells(columns[c][1], labels, request["ids"])
    elif layout:
        ends = layout["source"] + ([] if arguments.get("two-mode") else layout["target"])
        # Both ends at once, so that no name depends on the end at which its label stands.
        stacked = [_whole_if_widened(columns[c][1]) for c in ends]
        if stacked[0].dtype != stacked[-1].dtype:
            stacked = [column.astype(object) for column in stacked]
        names, codes, *_ = _added_names(pd.concat(stacked), labels)
        assert codes is not None
        for c, end in zip(ends, codes.reshape(len(ends), len(stacked[0])), strict=True):
            ready[c] = [Chunk(names, end)] if len(end) else []
    return [
        (title, ready[c] if c in ready else column_of(column))
        for c, (title, column) in enumerate(columns)
        if "source" not in layout or [c] in layout.values()
    ]


def _require_frame(table: object, keyword: str) -> None:
    if not isinstance(table, pd.DataFrame):
        raise TypeError(f"{keyword} takes a path or a DataFrame, not {type(table).__name__}.")


def attribute_texts(title: str, column: Iterable[Any], labels: Labels) -> list[str]:
    values = list(column)
    # Each is spelled once, where no two can be equal and yet spelled apart, as 1 and True are.
    if set(map(type, values)) <= {str, int, type(None)}:
        spelled = {value: cell_text(value) for value in set(values)}
        texts = list(map(spelled.__getitem__, values))
    else:
        texts = list(map(cell_text, values))
    # The earlier values stand, since those of a test side come last.
    earlier = labels.attribute_values.get(title, {})
    labels.attribute_values[title] = dict(zip(texts, values, strict=True)) | earlier
    return texts


def attribute_table(frame: pd.DataFrame | pd.Series, labels: Labels) -> Table:
    if isinstance(frame, pd.Series):
        frame = frame.set_axis(frame.index.to_flat_index()).rename_axis("author").to_frame()
    _require_frame(frame, "nodes")
    if isinstance(frame.index, pd.MultiIndex) and not any(frame.index.names):
        frame = frame.set_axis(frame.index.to_flat_index())
    if frame.index.names == [None] and not pd.api.types.is_integer_dtype(frame.index):
        frame = frame.rename_axis("author")
    if not (columns := _columns(frame)):
        raise InputError("<nodes> has no columns.")
    (title, authors), *others = columns
    # A row for someone new adds an isolate, whose label is kept as the others' are.
    labelled = not labels.partial and any(author in labels for author in authors)
    names = _added_names(authors, labels) if labelled else coded(authors, labels.names)
    attributes = [(key, [Chunk(attribute_texts(key, values, labels))]) for key, values in others]
    return [(title, [names]), *attributes]


def thesaurus_table(corrections: pd.DataFrame | Mapping[str, str]) -> Table:
    if isinstance(corrections, Mapping):
        corrections = pd.DataFrame(corrections.items(), columns=["label", "replace by"])
    _require_frame(corrections, "thesaurus")
    return [(title, column_of(column)) for title, column in _columns(corrections)]


def text_table(texts: pd.DataFrame | pd.Series | Mapping[Any, str] | Iterable[str]) -> Table:
    """The queries of a Series or a dictionary are its keys, and those of a list count from 1."""
    if isinstance(texts, pd.Series | Mapping):
        texts = pd.DataFrame(list(texts.items()), columns=["query", "text"])
    elif not isinstance(texts, pd.DataFrame):
        texts = pd.DataFrame(list(enumerate(texts, 1)), columns=["query", "text"])
    elif texts.index.names == [None] and not isinstance(texts.index, pd.RangeIndex):
        texts = texts.rename_axis("id")
    return [(title, column_of(column)) for title, column in _columns(texts)]


def pair_table(pairs: Iterable[Any], keyword: str, labels: Labels, scored: bool = False) -> Table:
    """From a DataFrame with these columns, or from rows of them."""
    titles = ["source", "target", "score"][: 2 + scored]
    if isinstance(pairs, pd.DataFrame):
        found = {title.strip().lower(): column for title, column in _columns(pairs)}
        if not found.keys() >= set(titles):
            raise InputError(f"{keyword} needs the columns {titles}; it has {list(found)[:12]}.")
        columns = [found[title] for title in titles]
    else:
        rows = list(pairs)
        if not all(isinstance(row, COLLECTIONS) and len(row) == len(titles) for row in rows):
            raise TypeError(f"each row of {keyword} must be ({', '.join(titles)}).")
        cells = list(zip(*map(members, rows), strict=True)) or [()] * len(titles)
        columns = [pd.Series(list(column), dtype=object) for column in cells]
    ends = [[coded(column, labels.names)] for column in columns[:2]]
    scores = [column_of(column.infer_objects()) for column in columns[2:]]
    return list(zip(titles, ends + scores, strict=True))


def author_table(authors: Iterable[Any], labels: Labels) -> Table:
    """From labels, or from the first column of a DataFrame."""
    if isinstance(authors, pd.DataFrame):
        authors = _columns(authors)[0][1]
    return [("author", [Chunk(labels.names(authors))])]
