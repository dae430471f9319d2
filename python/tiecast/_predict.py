"""Ranking likely collaborations."""

from typing import TYPE_CHECKING, Unpack

import pandas as pd

from tiecast._declarations import declared
from tiecast._encoder import Encoder
from tiecast._errors import UsageError
from tiecast._keywords import Data, Predict
from tiecast._report import Figure, Report
from tiecast._request import Request

if TYPE_CHECKING:
    from distributed import Client


class Predictions(pd.DataFrame):
    """The DataFrame that `predict` returns. In a notebook it also shows a finding and a figure.

    A frame that is derived from it is a plain DataFrame.

    Attributes:
        method: The method that was used.
        back_test: How far to trust the lists. Empty unless the method tested itself.
        seconds: The time to read, to fit and to score.
        notes: What was read, merged, set aside and chosen.
    """

    _metadata = ["method", "back_test", "seconds", "notes", "_report"]
    method: str
    back_test: str
    seconds: dict[str, float]
    notes: list[str]
    _report = Report([], [])

    @property
    def figures(self) -> dict[str, Figure]:
        """The neighbourhood of each named author, or else of one in the best pair."""
        return self._report.figures

    def _repr_html_(self) -> str | None:
        # Or the reasons would be cut off after a few words.
        with pd.option_context("display.max_colwidth", None):
            table = super()._repr_html_()
        return table and self._report.html(table)


@declared
def predict(
    data: Data = None,
    method: str | None = None,
    *,
    keep_rows: bool = True,
    client: "Client | None" = None,
    encoder: Encoder | None = None,
    **options: Unpack[Predict],
) -> Predictions:
    """Ranks likely collaborations.

    The result has `source`, `target`, `score` and `common_coauthors`, best first. Lists by author
    are grouped by `source`. "auto" adds `reasons` and, for dated papers, `chance`.

    Args:
        data: A path, a DataFrame of papers, authorships or links, a networkx or igraph graph, a
            SciPy sparse matrix, or a list of these.
        method: "name" or "name:key=value,...", from `methods()`. The default is "auto".
        keep_rows: False only writes `output` and returns no rows, so a table is never in memory.
        client: A Dask client, whose workers share the authors.
        encoder: As for `experts`. It serves the lists of newcomers.
    """
    if not keep_rows and options.get("output") is None:
        raise UsageError("without keep_rows, give an output for the rows to go to.")
    if client is not None and encoder is not None:
        raise UsageError("an encoder stays in this process, so give it or a client, not both.")
    request = Request("predict", options, data=data, method=method).with_encoder(encoder)
    outcome = request.run(client, bool(keep_rows))
    frame = Predictions(outcome.tables["predictions"], copy=False)
    frame.method = outcome.summary["method"]
    frame.back_test = outcome.summary.get("back_test", "")
    frame.seconds = outcome.summary["seconds"]
    frame.notes = outcome.watcher.notes
    with outcome.watcher:
        finding, parts = outcome.drawing.draw(outcome.watcher)
    frame._report = Report(finding, [part for part in parts if part[0] == "figure"])
    return frame
