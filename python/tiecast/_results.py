"""What the functions return."""

import copy
from typing import Any

import pandas as pd

from tiecast._report import Figure, Report
from tiecast._request import Outcome
from tiecast._watcher import Watcher


def _printed(table: pd.DataFrame) -> str:
    return str(table.to_string(float_format="{:.4g}".format, na_rep=""))


class Result:
    """What a command found. In a notebook it shows its tables and figures.

    Attributes:
        tables: Each table as a DataFrame, by name.
        notes: What was read, merged, set aside and chosen, and what a reader must know.
    """

    def __init__(self, outcome: Outcome) -> None:
        self.tables = outcome.tables
        self.notes = outcome.watcher.notes
        self._json, self._drawing = outcome.summary, outcome.drawing
        self._lead, self._remarks, self._quiet = (
            outcome.lead,
            outcome.remarks,
            outcome.watcher.quiet,
        )
        self._drawn: Report | None = None

    def to_dict(self) -> dict[str, Any]:
        """What the command prints with `--json`."""
        return copy.deepcopy(self._json)

    @property
    def figures(self) -> dict[str, Figure]:
        """By name. They are drawn when first needed."""
        return self._report().figures

    def _report(self) -> Report:
        if self._drawn is None:
            with Watcher(self._quiet) as watcher:
                self._drawn = Report(*self._drawing.draw(watcher))
        return self._drawn

    def _shown(self) -> list[str]:
        return list(map(_printed, self.tables.values())) or [repr(self._json)]

    def __repr__(self) -> str:
        return "\n".join([*self._lead, *self._shown(), *self._remarks])

    def _repr_html_(self) -> str | None:
        return self._report().html() if self._report().finding else None

    def __getstate__(self) -> dict[str, Any]:
        return {**vars(self), "_drawn": self._report(), "_drawing": None}


class Evaluation(Result):
    """What `evaluate` found.

    Attributes:
        metrics: One row per method and one for chance, indexed by name. Over several splits, means.
        details: The same with 95% intervals and counts, as the command writes it to a pipe.
        comparison: Each method's difference from the best.
        confusion: Empty without `confusion=True`.
        calibration: Predicted chances against what came true. Empty unless a method gives chances.
        best: The name of the best method.
    """

    def __init__(self, outcome: Outcome) -> None:
        super().__init__(outcome)
        self.metrics, self.details, self.comparison = (
            self.tables[name].set_index("method") for name in ("metrics", "details", "comparison")
        )
        self.confusion, self.calibration = self.tables["confusion"], self.tables["calibration"]
        self.best: str = self._json["comparison"]["best"]

    def _shown(self) -> list[str]:
        return [_printed(self.metrics)]


class Description(Result):
    """What `describe` found.

    Attributes:
        summary: A Series of the single figures, such as "authors", "links" and "diameter". One
            that is too costly to find is given as "..._at_least" and "..._at_most".
        hubs: The authors with the most co-authors.
        distributions: Counts as Series, such as "authors_by_degree" and "papers_by_year".
    """

    def __init__(self, outcome: Outcome) -> None:
        super().__init__(outcome)
        # From the JSON, in which a count is still an integer.
        figures = {name: self._json[name] for name in self.tables["summary"]["statistic"]}
        self.summary = pd.Series(figures, dtype=object)
        self.hubs = self.tables["hubs"]
        self._json["hubs"] = self.hubs.to_dict("records")
        self.distributions: dict[str, pd.Series] = {
            name: table.set_index(table.columns[0]).iloc[:, 0]
            for name, table in self.tables.items()
            if name not in ("summary", "hubs")
        }

    def _shown(self) -> list[str]:
        return [str(self.summary.to_string())]


class ErgmFit(Result):
    """What `ergm` estimated.

    Attributes:
        coefficients: One row per term: `observed`, `estimate`, `se`, the 95% interval, `p`
            and a reading.
        log_likelihood, aic, bic: None where the estimator does not give them.
        comparison: One row per formula, with those three. The first is `terms`, the rest `compare`.
        estimates: One column per formula, with estimates and standard errors as text.
        estimator: The one that was used.
        goodness_of_fit: Observed against simulated statistics. Empty without `gof` or `simulate`.
        networks: The links of the simulated networks, as `network`, `source` and `target`.
    """

    def __init__(self, outcome: Outcome) -> None:
        super().__init__(outcome)
        self.coefficients = self.tables["coefficients"].set_index("name")
        self.estimator: str = self._json["estimator"]
        self.log_likelihood: float | None = self._json["log_likelihood"]
        self.aic: float | None = self._json["aic"]
        self.bic: float | None = self._json["bic"]
        self.comparison = self.tables["comparison"].set_index("model")
        self.estimates = self.tables["estimates"].set_index("name")
        self.goodness_of_fit, self.networks = (
            self.tables["goodness_of_fit"],
            self.tables["networks"],
        )

    def _shown(self) -> list[str]:
        shown = [self.coefficients.drop(columns="reading")]
        if len(self.comparison) > 1:
            shown += [self.estimates, self.comparison]
        return [_printed(table) for table in shown]


def _by_author(table: pd.DataFrame) -> pd.DataFrame:
    authors = pd.Index(table["author"], dtype=table["author"].dtype, tupleize_cols=False)
    return table.drop(columns="author").set_axis(authors)


class LatentFit(Result):
    """What `latent` estimated. In a notebook it shows the map.

    Attributes:
        positions: One row per author, indexed by label: the position, its 95% `radius`, the
            sociality and, with clusters, the likeliest one and the chance of each.
        coefficients: The posterior mean, standard deviation and 95% interval of each.
        models: WAIC and BIC for each number of dimensions and clusters that was tried.
        goodness_of_fit: Observed against simulated statistics. Empty without `gof`.
        draws: The sampler's draws of the coefficients, by chain.
    """

    def __init__(self, outcome: Outcome) -> None:
        super().__init__(outcome)
        self.positions = _by_author(self.tables["positions"])
        self.coefficients = self.tables["coefficients"].set_index("name")
        self.models, self.goodness_of_fit, self.draws = (
            self.tables[name] for name in ("models", "goodness_of_fit", "draws")
        )

    def to_dict(self) -> dict[str, Any]:
        """What the command prints with `--json`."""
        return {"positions": self.tables["positions"].to_dict("records"), **super().to_dict()}

    def _shown(self) -> list[str]:
        return [_printed(self.coefficients.drop(columns="reading")), _printed(self.models)]


class Embedding(Result):
    """What `embed` learned. In a notebook it shows a map of the authors, which takes t-SNE.

    Attributes:
        vectors: A DataFrame with one row per author, indexed by label. Without a link it is zero.
        method: The method that was used.
    """

    def __init__(self, outcome: Outcome) -> None:
        super().__init__(outcome)
        self.vectors = _by_author(self.tables["vectors"])
        self.method: str = self._json["method"]

    def _shown(self) -> list[str]:
        return [repr(self.vectors)]

    def _repr_html_(self) -> str:
        return self._report().html(self.vectors.to_html(max_rows=6, max_cols=8))
