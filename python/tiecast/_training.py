"""What a scorer that is written in Python gets to see."""

import copy
from collections.abc import Mapping, Sequence
from functools import cached_property
from itertools import pairwise
from numbers import Integral
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from tiecast._graphs import NO_YEAR, Graph
from tiecast._labels import Labels


def present_authors(side: dict[str, Any]) -> NDArray[np.bool_]:
    """Those with a link or a paper. A table of attributes may also name later newcomers."""
    present: NDArray[np.bool_] = np.diff(side["offsets"]) > 0
    if side["papers"]:
        present[side["papers"]["items"]] = True
    return present


def _cut(items: Sequence[Any], offsets: NDArray[np.uint64]) -> list[Any]:
    return [items[start:end] for start, end in pairwise(offsets.tolist())]


def _typed(texts: NDArray[Any], given: Mapping[str, object]) -> pd.Series:
    """The values that the caller gave. A file's column is numeric if all of it can be."""
    if any(text in given for text in texts if text):
        values = copy.deepcopy([given.get(text, text) if text else None for text in texts])
        # Beside a gap, pandas would round these to floats.
        long = "" in texts and any(isinstance(v, Integral) and abs(int(v)) > 2**53 for v in values)
        return pd.Series(values, dtype=object if long else None)
    column = pd.Series(texts).mask(texts == "")
    try:
        return pd.to_numeric(column)
    except ValueError:
        return column


class Training:
    """The training side of one split: copies, with no way back to the input or the test side.

    An author's number is their position in `authors`.

    Attributes:
        authors: The labels of everyone with a training link or paper.
        degrees: Each author's number of co-authors, as an array.
        attributes: A DataFrame of the node attributes, indexed by label.
        horizon: The years ahead that the test covers.
        seed: For the scorer's own random draws.
    """

    def __init__(self, side: dict[str, Any], labels: Labels, horizon: int, seed: int) -> None:
        present = present_authors(side)
        number = np.cumsum(present) - 1
        self.authors: pd.Index = labels.index(np.array(side["names"], object)[present].tolist())
        self.degrees: NDArray[np.int64] = np.diff(side["offsets"].astype(np.int64))[present]
        given = labels.attribute_values
        self.attributes = pd.DataFrame(
            {
                title: _typed(np.array(values, object)[present], given.get(title, {}))
                for title, values in side["attributes"].items()
                if title in given or values != side["names"]
            },
            index=range(len(self.authors)),
        ).set_axis(self.authors)
        self.horizon = horizon
        self.seed = seed
        self._offsets = np.concatenate([[0], np.cumsum(self.degrees)])
        self._neighbors = number[side["items"]]
        weights = side["weights"]
        self._weights = weights.astype(float) if len(weights) else np.ones(len(self._neighbors))
        self._papers = side["papers"] and {
            **side["papers"],
            "items": number[side["papers"]["items"]],
        }

    @cached_property
    def adjacency(self) -> Graph:
        """A symmetric SciPy CSR array of the weights: joint papers, or the input's weights."""
        from scipy.sparse import csr_array

        arrays = self._weights, self._neighbors, self._offsets
        return csr_array(arrays, shape=(len(self.authors),) * 2, copy=True)

    @cached_property
    def links(self) -> pd.DataFrame:
        """Each link once, as `source`, `target` and `weight`, by label."""
        sources = np.repeat(np.arange(len(self.authors)), np.diff(self._offsets))
        once = sources < self._neighbors
        return pd.DataFrame(
            {
                "source": self.authors.take(sources[once]),
                "target": self.authors.take(self._neighbors[once]),
                "weight": self._weights[once],
            }
        )

    @cached_property
    def papers(self) -> pd.DataFrame | None:
        """`authors` as lists of labels, `year`, and each field that the papers have.

        The fields are named as in a converted paper list. `keywords` and `references` are lists,
        and `institutions`, `countries` and `addresses` have a list for each author.

        None for a network, and after a random split, whose hidden links the papers would show.
        """
        if (papers := self._papers) is None:
            return None
        teams = _cut(self.authors.take(papers["items"]).tolist(), papers["offsets"])
        years = pd.Series(papers["year"], dtype="Int64").mask(papers["year"] == NO_YEAR)
        columns = {"authors": teams, "year": years}
        for name, (text, offsets, starts, by_author) in papers["fields"].items():
            cells = [item.decode() for item in _cut(text, offsets)]
            cells = _cut(cells, starts) if len(starts) else cells
            columns[name] = _cut(cells, papers["offsets"]) if by_author else cells
        return pd.DataFrame(columns)

    def to_networkx(self) -> Graph:
        """A new graph with the labels, the weights and the attributes."""
        import networkx

        graph = networkx.Graph()
        graph.add_nodes_from(self.authors)
        graph.add_weighted_edges_from(self.links.itertuples(index=False))
        for title, column in self.attributes.items():
            networkx.set_node_attributes(graph, column.dropna().to_dict(), title)
        return graph

    def __repr__(self) -> str:
        return f"<tiecast.Training of {len(self.authors)} authors, {self._offsets[-1] // 2} links>"
