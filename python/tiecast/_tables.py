"""DataFrames as columns of text, which the library reads as it would read a file."""

import re
from collections.abc import Callable, Iterable, Mapping
from itertools import chain
from typing import Any, TypeAlias

import numpy as np
import pandas as pd

from tiecast import _core
from tiecast._errors import InputError
from tiecast._labels import Labels, spelling

# Each column's title and texts.
Table: TypeAlias = list[tuple[str, list[str]]]

_COLLECTIONS = (list, tuple, set, frozenset, np.ndarray)


def is_missing(value: object) -> bool:
    return not isinstance(value, _COLLECTIONS) and pd.isna(value) is True


def _members(cell: Iterable[object]) -> list[object]:
    return sorted(cell, key=spelling) if isinstance(cell, set | frozenset) else list(cell)


def cell_text(value: object, separator: str = "; ") -> str:
    if isinstance(value, str):
        return value
    if isinstance(value, _COLLECTIONS):
        return separator.join(cell_text(item, "|") for item in _members(value))
    return "" if is_missing(value) else spelling(value)


def _spell(column: pd.Series, spell: Callable[[list[Any]], list[str]]) -> list[str]:
    """Spells each distinct value once. Missing ones are empty."""
    codes, values = pd.factorize(column)
    texts: list[str] = np.array([*spell(values.tolist()), ""], object)[codes].tolist()
    return texts


def _is_text(column: pd.Series) -> bool:
    return bool(pd.api.types.infer_dtype(column, skipna=True) == "string")


def _texts(column: pd.Series) -> list[str]:
    if _is_text(column):
        texts: list[str] = column.to_numpy(object, na_value="").tolist()
        return texts
    if column.dtype == object:
        return list(map(cell_text, column))
    return _spell(column, lambda values: list(map(cell_text, values)))


def _whole_if_widened(column: pd.Series) -> pd.Series:
    """Undoes what a gap does to a column of integers."""
    return column.convert_dtypes() if column.dtype.kind == "f" and column.hasnans else column


def _added_names(column: pd.Series, labels: Labels) -> list[str]:
    def spell(values: list[Any]) -> list[str]:
        names = iter(labels.add([value for value in values if value != ""]))
        return ["" if value == "" else next(names) for value in values]

    return _spell(column, spell)


def _team_literal(names: list[str]) -> str:
    """The form in which pandas writes a list, so that no name is split at its commas."""
    for name in names:
        if '"' in name and "'" in name:
            raise InputError(f"the name {name!r} has both kinds of quotation mark. Remove one.")
    return "[" + ", ".join(f"'{name}'" if '"' in name else f'"{name}"' for name in names) + "]"


def _author_cells(column: pd.Series, labels: Labels, options: dict[str, Any]) -> list[str]:
    """Text is left to the library's rules on names. Any other label is an id."""
    if _is_text(column):
        labels.partial = True
        return _texts(column)
    cells = _whole_if_widened(column).tolist()
    teams = [_members(cell) if isinstance(cell, _COLLECTIONS) else [cell] for cell in cells]
    authors = [author for author in dict.fromkeys(chain(*teams)) if not is_missing(author)]
    names: dict[object, str] = {author: author for author in authors if isinstance(author, str)}
    ids = [author for author in authors if author not in names]
    if names:
        labels.partial = True
    id_names = labels.add(ids, reserved=set(names.values()))
    options.setdefault("ids", []).extend(id_names)
    names.update(zip(ids, id_names, strict=True))
    return [
        _team_literal([names.get(author, "") for author in team])
        if isinstance(cell, _COLLECTIONS)
        else names.get(cell, "")
        for cell, team in zip(cells, teams, strict=True)
    ]


def _holds_more_authors(title: str, column: pd.Series) -> bool:
    key = re.sub(r"[\W_]", "", title).lower()
    if key in ("coauthors", "otherauthors"):
        # Plain numbers are a count.
        return not pd.api.types.is_numeric_dtype(column.infer_objects())
    return re.fullmatch(r"author\d+", key) is not None


def _columns(frame: pd.DataFrame) -> list[tuple[str, pd.Series]]:
    """The levels of the index that have a name count as columns."""
    levels = [name for name in frame.index.names if name is not None and name not in frame]
    if levels:
        frame = frame.reset_index(levels)
    return [(cell_text(title, " "), column) for title, column in frame.items()]


def data_table(frame: pd.DataFrame, name: str, labels: Labels, options: dict[str, Any]) -> Table:
    """Papers, authorships or links."""
    columns = _columns(frame)
    titles = [title for title, _ in columns]
    named = {key: texts for key, texts in options["arguments"].items() if key.endswith("-column")}
    layout = _core.table_layout(titles, named)
    if not layout:
        raise InputError(
            f'{name} has no column "authors", nor "source" and "target"; it has {titles[:12]}. '
            "Name the columns with authors_column=, or with source_column= and target_column=."
        )
    texts = {}
    if "authors" in layout:
        for c, (title, column) in enumerate(columns):
            if title == titles[layout["authors"]] or _holds_more_authors(title, column):
                texts[c] = _author_cells(column, labels, options)
    else:
        unread = [""] * len(frame)
        texts = {c: unread for c in range(len(columns)) if c not in layout.values()}
        ends = [layout["source"]] + (
            [] if options["arguments"].get("two-mode") else [layout["target"]]
        )
        # Both ends at once, so that no name depends on the end at which its label stands.
        stacked = [_whole_if_widened(columns[c][1]) for c in ends]
        if stacked[0].dtype != stacked[-1].dtype:
            stacked = [column.astype(object) for column in stacked]
        names = _added_names(pd.concat(stacked), labels)
        texts.update(zip(ends, (names[: len(frame)], names[len(frame) :]), strict=False))
    return [
        (title, texts[c] if c in texts else _texts(column))
        for c, (title, column) in enumerate(columns)
    ]


def _require_frame(table: object, keyword: str) -> None:
    if not isinstance(table, pd.DataFrame):
        raise TypeError(f"{keyword} takes a path or a DataFrame, not {type(table).__name__}.")


def attribute_column(title: str, values: pd.Series, labels: Labels) -> tuple[str, list[str]]:
    texts = _texts(values)
    # The earlier values stand, since those of a test side come last.
    earlier = labels.attribute_values.get(title, {})
    labels.attribute_values[title] = dict(zip(texts, values, strict=True)) | earlier
    return title, texts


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
    names = _added_names(authors, labels) if labelled else _spell(authors, labels.names)
    return [(title, names), *(attribute_column(*column, labels) for column in others)]


def thesaurus_table(corrections: pd.DataFrame | Mapping[str, str]) -> Table:
    if isinstance(corrections, Mapping):
        corrections = pd.DataFrame(corrections.items(), columns=["label", "replace by"])
    _require_frame(corrections, "thesaurus")
    return [(title, _texts(column)) for title, column in _columns(corrections)]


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
        if not all(isinstance(row, _COLLECTIONS) and len(row) == len(titles) for row in rows):
            raise TypeError(f"each row of {keyword} must be ({', '.join(titles)}).")
        cells = list(zip(*map(_members, rows), strict=True)) or [()] * len(titles)
        columns = [pd.Series(list(column), dtype=object) for column in cells]
    texts = [_spell(column, labels.names) for column in columns[:2]] + [*map(_texts, columns[2:])]
    return list(zip(titles, texts, strict=True))


def author_table(authors: Iterable[Any], labels: Labels) -> Table:
    """From labels, or from the first column of a DataFrame."""
    if isinstance(authors, pd.DataFrame):
        authors = _columns(authors)[0][1]
    return [("author", labels.names(authors))]
