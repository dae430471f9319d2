"""Forecasts who will work with whom.

    >>> import networkx, tiecast
    >>> tiecast.predict(networkx.path_graph("abc"), method="common-neighbors", top=1, quiet=True)
      source target  score common_coauthors
    0      a      c    1.0                b

Each command is a function of the same name. They take paths, DataFrames, networkx and igraph graphs
and SciPy sparse matrices, and share the keywords of `Options`.
"""

import importlib
from typing import TYPE_CHECKING

from tiecast._core import __version__
from tiecast._errors import Error, FitError, InputError, UsageError

if TYPE_CHECKING:
    from tiecast._ask import Experts, Teams, experts, team
    from tiecast._commands import (
        authors,
        convert,
        describe,
        embed,
        ergm,
        fetch,
        generate,
        hypotheses,
        institutions,
        latent,
        layout,
        methods,
        profile,
        reproduce,
    )
    from tiecast._evaluate import evaluate
    from tiecast._keywords import Options
    from tiecast._model import Model, fit, load
    from tiecast._predict import Predictions, predict
    from tiecast._report import Figure
    from tiecast._results import Description, Embedding, ErgmFit, Evaluation, LatentFit, Result
    from tiecast._training import Training
else:
    # On first use, so that the command does not wait for pandas.
    _MODULES = "report results ask keywords commands predict model training evaluate".split()

    def __getattr__(name: str) -> object:
        for module in _MODULES if name in __all__ else []:
            if found := getattr(importlib.import_module(f"tiecast._{module}"), name, None):
                return found
        raise AttributeError(f"module 'tiecast' has no attribute {name!r}")

    def __dir__() -> list[str]:
        return __all__


__all__ = [
    "Description",
    "Embedding",
    "ErgmFit",
    "Error",
    "Evaluation",
    "Experts",
    "Figure",
    "FitError",
    "InputError",
    "LatentFit",
    "Model",
    "Options",
    "Predictions",
    "Result",
    "Teams",
    "Training",
    "UsageError",
    "__version__",
    "authors",
    "convert",
    "describe",
    "embed",
    "ergm",
    "evaluate",
    "experts",
    "fetch",
    "fit",
    "generate",
    "hypotheses",
    "institutions",
    "latent",
    "layout",
    "load",
    "methods",
    "predict",
    "profile",
    "reproduce",
    "team",
]
