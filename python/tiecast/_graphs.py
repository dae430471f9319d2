"""Graphs and sparse matrices as arrays of links."""

import numbers
import re
import sys
from collections.abc import Callable, Hashable, Mapping, Sequence
from dataclasses import dataclass
from itertools import chain, count
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from tiecast import _core
from tiecast._columns import cell_text
from tiecast._errors import InputError
from tiecast._labels import Labels
from tiecast._tables import attribute_texts

# Of networkx, igraph or SciPy, none of which has to be installed.
Graph: TypeAlias = Any

NO_YEAR = np.iinfo(np.int16).min


@dataclass
class Network:
    names: list[str]
    sources: NDArray[np.uint32]
    targets: NDArray[np.uint32]
    weights: NDArray[np.float64] | None
    years: NDArray[np.int16] | None
    # Whether `targets` number papers.
    two_mode: bool
    attributes: list[tuple[str, list[str]]]


@dataclass
class _Parts:
    """What each library's graph is first turned into. Attributes have None where they are unset."""

    nodes: Sequence[Hashable]
    sources: NDArray[Any]
    targets: NDArray[Any]
    directed: bool
    # Gives None where no link has the attribute.
    link_attribute: Callable[[Hashable], list[Any] | None]
    node_attributes: dict[Any, list[Any]]
    # The node attribute that is true for papers, by the library's own convention.
    mode_key: str


def _is_from(module: str, value: object) -> bool:
    # Nobody can hold a graph of a library that was never imported.
    return module in sys.modules and isinstance(value, sys.modules[module].Graph)


def is_sparse(value: object) -> bool:
    return "scipy.sparse" in sys.modules and sys.modules["scipy.sparse"].issparse(value)


def is_graph(value: object) -> bool:
    return _is_from("networkx", value) or _is_from("igraph", value) or is_sparse(value)


def _networkx_parts(graph: Graph) -> _Parts:
    number = dict(zip(graph, count()))
    # The rows of a view, such as a subgraph, are other mappings.
    rows = {node: row if type(row) is dict else dict(row) for node, row in graph.adjacency()}
    sources, targets, links = _core.adjacency_links(rows, number, graph.is_directed())
    if graph.is_multigraph():
        counts = np.fromiter(map(len, links), np.int64)
        sources, targets = np.repeat(sources, counts), np.repeat(targets, counts)
        links = [link for parallel in links for link in parallel.values()]
    link_keys = set(chain.from_iterable(filter(None, links)))
    nodes = [attributes for _, attributes in graph.nodes(data=True)]
    keys = dict.fromkeys(chain.from_iterable(nodes))
    return _Parts(
        list(number),
        sources,
        targets,
        graph.is_directed(),
        lambda key: [link.get(key) for link in links] if key in link_keys else None,
        {key: [node.get(key) for node in nodes] for key in keys},
        "bipartite",
    )


def _igraph_parts(graph: Graph, name: str) -> _Parts:
    attributes = {key: graph.vs[key] for key in graph.vs.attributes()}
    nodes = attributes.pop("name", range(graph.vcount()))
    if len(set(nodes) - {None}) < len(nodes):
        raise InputError(
            f'{name}: some vertices share a name or lack one. Give each its own, or delete "name".'
        )
    ends = np.fromiter(chain.from_iterable(graph.get_edgelist()), np.int64)
    return _Parts(
        nodes,
        ends[::2],
        ends[1::2],
        graph.is_directed(),
        lambda key: graph.es[key] if key in graph.es.attributes() else None,
        attributes,
        "type",
    )


def _link_values(
    parts: _Parts, name: str, named: Hashable, usual: Sequence[str]
) -> list[Any] | None:
    for key in usual if named is None else [named]:
        if (values := parts.link_attribute(key)) is not None:
            return values
    if named is not None and len(parts.sources):
        raise InputError(f"{name}: no link has the attribute {named!r}.")
    return None


def _weights(values: list[Any], name: str) -> NDArray[np.float64]:
    try:
        weights = np.array(values, np.float64).reshape(len(values))
    except (TypeError, ValueError) as error:
        raise InputError(f"{name}: a weight is not a number ({error}).") from None
    return np.where(np.isnan(weights), 1.0, weights)


def _year(value: object, name: str) -> int:
    if not (text := cell_text(value)):
        return NO_YEAR
    if match := re.search(r"^\d{1,4}$|(?<!\d)\d{4}(?!\d)", text):
        return int(match[0])
    raise InputError(f"{name}: {value!r} holds no year. Write the year with four digits.")


def _years(values: list[Any], name: str) -> NDArray[np.int16]:
    try:
        years = {value: _year(value, name) for value in set(values)}
    except TypeError:
        raise InputError(f"{name}: a link has several years. Give one link for each.") from None
    return np.fromiter(map(years.__getitem__, values), np.int16)


def _keep_authors(parts: _Parts, name: str, year_key: str) -> None:
    """Leaves only the authors as nodes. Each link then runs from one to a paper's number."""
    modes = parts.node_attributes.pop(parts.mode_key, [None])
    if not set(modes) <= {0, 1}:
        raise InputError(
            f'{name}: two_mode needs the node attribute "{parts.mode_key}", which is 0 for authors '
            "and 1 for papers."
        )
    paper = np.array(modes, bool)
    if np.any(paper[parts.sources] == paper[parts.targets]):
        raise InputError(f"{name}: a link joins two authors or two papers, so it is not two-mode.")
    turned = paper[parts.sources]
    authors = np.where(turned, parts.targets, parts.sources)
    parts.targets = np.where(turned, parts.sources, parts.targets)
    parts.sources = (np.cumsum(~paper) - 1)[authors]
    if (own := parts.node_attributes.get(year_key)) and parts.link_attribute(year_key) is None:
        years, of_links = [own[v] for v in parts.targets], parts.link_attribute
        parts.link_attribute = lambda key: years if key == year_key else of_links(key)
    kept = np.flatnonzero(~paper).tolist()
    parts.nodes = [parts.nodes[u] for u in kept]
    for key, values in parts.node_attributes.items():
        parts.node_attributes[key] = [values[u] for u in kept]


def _matrix_network(matrix: Graph, name: str, labels: Labels, two_mode: bool) -> Network:
    if matrix.ndim != 2 or matrix.dtype.kind == "c" or np.isnan(matrix.tocoo().data).any():
        raise InputError(f"{name} must have two dimensions, and real numbers without NaN.")
    rows = matrix.tocsr(copy=True)
    rows.sum_duplicates()
    rows.eliminate_zeros()
    return Network(
        labels.add(range(rows.shape[0])),
        np.repeat(np.arange(rows.shape[0], dtype=np.uint32), np.diff(rows.indptr)),
        rows.indices.astype(np.uint32),
        rows.data.astype(np.float64),
        None,
        two_mode or rows.shape[0] != rows.shape[1],
        [],
    )


def _attribute_columns(parts: _Parts, labels: Labels) -> list[tuple[str, list[str]]]:
    """Only text and numbers are kept, and not positions or other objects."""
    plain = (str, numbers.Real, np.bool_)
    columns = []
    for key, values in parts.node_attributes.items():
        others = {kind for kind in set(map(type, values)) if not issubclass(kind, plain)}
        kept = [None if type(v) in others else v for v in values] if others else values
        columns.append((str(key), attribute_texts(str(key), kept, labels)))
    return [(title, texts) for title, texts in columns if any(texts)]


def network_of(
    graph: Graph, name: str, labels: Labels, arguments: Mapping[str, list[bytes]]
) -> Network:
    options = {key: texts[0].decode(errors="replace") for key, texts in arguments.items() if texts}
    two_mode = bool(options.get("two-mode"))
    if is_sparse(graph):
        return _matrix_network(graph, name, labels, two_mode)
    parts = _networkx_parts(graph) if _is_from("networkx", graph) else _igraph_parts(graph, name)
    if two_mode:
        _keep_authors(parts, name, options.get("year-column", "year"))
    elif not parts.directed:
        # Or two parallel links could pass for one that is listed in both directions.
        ends = parts.sources, parts.targets
        parts.sources, parts.targets = np.minimum(*ends), np.maximum(*ends)
    weights = _link_values(parts, name, options.get("weight-column"), ("weight", "value"))
    named = options.get("year-column")
    years = None if named == "none" else _link_values(parts, name, named, ("year",))
    return Network(
        labels.add(parts.nodes),
        parts.sources.astype(np.uint32),
        parts.targets.astype(np.uint32),
        None if weights is None else _weights(weights, name),
        None if years is None else _years(years, name),
        two_mode,
        _attribute_columns(parts, labels),
    )
