"""One call's keywords, as arguments and tables for the library."""

import difflib
import json
import numbers
from collections.abc import Iterable, Iterator, Mapping, Set
from dataclasses import dataclass
from typing import Any

import pandas as pd

from tiecast import _core, _parquet, _tables
from tiecast._declarations import OPTIONS, Option
from tiecast._encoder import Adapter, Encoder, Kept
from tiecast._errors import UsageError
from tiecast._frames import frame_of
from tiecast._graphs import is_graph, network_of
from tiecast._labels import Labels
from tiecast._model_file import ModelFile
from tiecast._paths import encoded_path, existing_path, is_path
from tiecast._watcher import Watcher


def as_list(value: object) -> list[Any]:
    """For keywords that take one value or several."""
    if value is None:
        return []
    if isinstance(value, Iterable) and not isinstance(value, str | bytes | pd.DataFrame):
        return list(value)
    return [value]


def _argument(option: Option, value: Any) -> bytes:  # noqa: ANN401
    if option.kind in ("output", "folder"):
        path = encoded_path(value)
        if path.lower().endswith(b".parquet"):
            _parquet.require_pyarrow(path)
        return path
    numeric = option.kind in ("whole", "real")
    if numeric and isinstance(value, numbers.Real) and not isinstance(value, bool):
        return repr(int(value) if isinstance(value, numbers.Integral) else float(value)).encode()
    if not numeric and (isinstance(value, str | bytes) or option.name.endswith("-column")):
        return value if isinstance(value, bytes) else str(value).encode()
    wanted = "a number" if numeric else "text"
    raise TypeError(f"{option.keyword} takes {wanted}, not {type(value).__name__}.")


@dataclass
class Outcome:
    tables: dict[str, pd.DataFrame]
    summary: dict[str, Any]
    # What stands before and after the tables.
    lead: list[str]
    remarks: list[str]
    drawing: _core.Drawing
    watcher: Watcher


class Request:
    """Gathers `plain`, the dictionary that `_core.run` takes.

    Tables and networks get names such as "<data>", which stand wherever a path would.
    """

    def __init__(self, command: str, keywords: Mapping[str, Any], **own: object) -> None:
        given = {key: value for key, value in {**keywords, **own}.items() if value is not None}
        self.watcher = Watcher(given.pop("quiet", False), given.pop("progress", None))
        self.command, self.options, self.labels = command, OPTIONS[command], Labels()
        for key in keywords.keys() - self.options.keys() - {"quiet", "progress"}:
            close = difflib.get_close_matches(key, self.options, 1)
            hint = f". Did you mean {close[0]!r}?" if close else ""
            raise TypeError(f"{command}() got an unexpected keyword argument {key!r}{hint}")
        if "data" in own and "model" not in given:
            given["data"] = own["data"]
        self.arguments: dict[str, list[bytes]] = {}
        self.plain: dict[str, Any] = {"arguments": self.arguments, "ids": [], "exact_lookup": False}
        self.plain.update(tables={}, networks={}, methods={})
        self._vectors: Kept = []

        # Titles of columns come first, then what gives the labels, and then what uses them.
        def turn(key: str) -> int:
            uses_labels = self.options[key].kind in ("input", "author")
            return {"data": 1, "model": 2, "nodes": 3}.get(key, 4 if uses_labels else 0)

        for key in sorted(given, key=turn):
            self.add(key, given[key])
            if key in ("data", "model"):
                self.plain["exact_lookup"] = not self.labels.partial

    def add(self, keyword: str, value: Any) -> None:  # noqa: ANN401
        option = self.options[keyword]
        if option.kind == "flag":
            texts = [b"yes"] if value else []
        elif option.kind == "author":
            # A tuple may be one node's label.
            authors = [value] if value in self.labels else as_list(value)
            if not authors and keyword == "author":
                raise UsageError(f"{keyword} is an empty list. Leave it out to rank everyone.")
            texts = [name.encode() for name in self.labels.names(authors)]
        elif option.content == "model":
            model = value if isinstance(value, ModelFile) else ModelFile(value)
            self.plain["model"], self.labels, texts = model._fitted, model._labels, [model._path]
            self._vectors = model._vectors
        elif option.kind == "input":
            texts = [self._input(option, *named) for named in self._named(option, value).items()]
        else:
            texts = [_argument(option, v) for v in (as_list(value) if option.many else [value])]
        self.arguments[option.name] = texts

    @staticmethod
    def _named(option: Option, value: Any) -> dict[str, Any]:  # noqa: ANN401
        if option.content == "scores" and isinstance(value, Mapping):
            return {f"<{name}>": table for name, table in value.items()}
        several = isinstance(value, list | tuple | Set | Iterator) and not hasattr(value, "read")
        items = list(value) if several and option.many else [value]
        if not items and option.content == "data":
            raise UsageError(f"{option.keyword} is an empty list, so there is nothing to read.")
        if len(items) == 1:
            return {f"<{option.keyword}>": items[0]}
        return {f"<{option.keyword}[{i}]>": item for i, item in enumerate(items)}

    def _input(self, option: Option, shown: str, value: Any) -> bytes:  # noqa: ANN401
        name, content, labels = shown.encode(), option.content, self.labels
        if is_path(value) or not content:
            # A Parquet file is read here, and keeps its path so that no output replaces it.
            name = existing_path(value)
            shown, value = name.decode(errors="replace"), _parquet.read_if_parquet(name)
            if value is None:
                labels.partial |= content == "data"
                return name
        tables = self.plain["tables"]
        if content == "attributes":
            tables[name] = _tables.attribute_table(value, labels)
        elif content == "corrections":
            tables[name] = _tables.thesaurus_table(value)
        elif content == "texts":
            tables[name] = _tables.text_table(value)
        elif content == "authors":
            tables[name] = _tables.author_table(value, labels)
        elif content != "data":
            tables[name] = _tables.pair_table(value, option.keyword, labels, content == "scores")
        elif isinstance(value, pd.DataFrame):
            tables[name] = _tables.data_table(value, labels, self.plain)
        elif is_graph(value):
            self.plain["networks"][name] = network_of(value, shown, labels, self.arguments)
        else:
            raise TypeError(
                f"{option.keyword} takes paths, DataFrames, networkx or igraph graphs and SciPy "
                f"sparse matrices, not {type(value).__name__}."
            )
        return name

    def with_encoder(self, encoder: Encoder | None) -> "Request":
        if encoder is not None:
            self.plain["encoder"] = Adapter(encoder, self._vectors, self.watcher)
        return self

    def run(self, client: object = None, keep_rows: bool = True) -> Outcome:
        plain = {**self.plain, "parquet": _parquet.Encoders()}
        with self.watcher:
            if client is None:
                found = _core.run(self.command, plain, self.watcher, keep_rows)
            else:
                from tiecast._dask import tasks_on

                with tasks_on(client, self.command, self.plain) as plain["cluster"]:
                    found = _core.run(self.command, plain, self.watcher, keep_rows)
        tables, summary, lead, remarks, drawing = found
        frames = {name: frame_of(columns, self.labels) for name, columns in tables.items()}
        return Outcome(frames, json.loads(summary), lead, remarks, drawing, self.watcher)
