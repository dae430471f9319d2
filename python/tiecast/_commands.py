"""The functions that only pass their keywords on."""

from typing import Unpack

import pandas as pd

from tiecast import _keywords as keywords
from tiecast._declarations import declared
from tiecast._keywords import Data
from tiecast._paths import FilePath
from tiecast._request import Request
from tiecast._results import Description, Embedding, ErgmFit, LatentFit, Result


@declared
def describe(data: Data, **options: Unpack[keywords.Describe]) -> Description:
    """Measures the size and shape of a network or a paper list.

    Args:
        data: As for `predict`.
    """
    return Description(Request("describe", options, data=data).run())


@declared
def authors(data: Data = None, **options: Unpack[keywords.Authors]) -> pd.DataFrame:
    """One row for each person or, with `doubts`, for each close call.

    With `coauthors_of`, it has one for each co-author of that person.

    Set the column "same" of the doubts to True or False, and give the frame as `thesaurus`.

    Args:
        data: As for `predict`.
    """
    tables = Request("authors", options, data=data).run().tables
    if "doubts" not in tables:
        return next(iter(tables.values()))
    return tables["doubts"].astype({"same": object})


@declared
def profile(data: Data = None, **options: Unpack[keywords.Profile]) -> Result:
    """One author's own part of the data. Its tables are "papers" and "coauthors".

    Args:
        data: As for `predict`.
    """
    return Result(Request("profile", options, data=data).run())


@declared
def institutions(data: Data = None, **options: Unpack[keywords.Institutions]) -> pd.DataFrame:
    """One row for each institution or, with `doubts`, for each pair of names that may be one.

    Args:
        data: As for `predict`.
    """
    tables = Request("institutions", options, data=data).run().tables
    if "doubts" not in tables:
        return tables["institutions"]
    return tables["doubts"].astype({"same": object})


@declared
def layout(
    data: Data = None, method: str | None = None, **options: Unpack[keywords.Layout]
) -> Result:
    """Lays out the network. Its tables are "places", "communities" and "predictions".

    Args:
        data: As for `predict`.
        method: What predicts the links that are drawn, as for `predict`.
    """
    return Result(Request("layout", options, data=data, method=method).run())


@declared
def ergm(data: Data, terms: str, **options: Unpack[keywords.Ergm]) -> ErgmFit:
    """Explains who is linked with an exponential random graph model. A failed fit raises FitError.

    Args:
        data: As for `predict`.
        terms: A sum of edges, triangle, kstar(k), degree(d), isolates, gwesp(decay), gwdsp(decay),
            gwdegree(decay) and, for the attributes of a graph or of `nodes`, nodematch(attr),
            nodefactor(attr), nodemix(attr), nodecov(attr) and absdiff(attr). There are also
            edgecov(name), memory and offset(term).
    """
    return ErgmFit(Request("ergm", options, data=data, terms=terms).run())


@declared
def latent(data: Data, **options: Unpack[keywords.Latent]) -> LatentFit:
    """Places authors in a latent space, with Hoff's distance model. A failed fit raises FitError.

    Args:
        data: As for `predict`.
    """
    return LatentFit(Request("latent", options, data=data).run())


@declared
def embed(data: Data, method: str | None = None, **options: Unpack[keywords.Embed]) -> Embedding:
    """Learns a vector for each author.

    Args:
        data: As for `predict`.
        method: "deepwalk" (the default) or "gcn", with any options: "deepwalk:dim=128,q=0.5".
    """
    return Embedding(Request("embed", options, data=data, method=method).run())


@declared
def hypotheses(data: Data, **options: Unpack[keywords.Hypotheses]) -> Result:
    """Reruns Guns's study. Its tables are "results", "contrasts" and "verdicts".

    Args:
        data: As for `predict`.
    """
    return Result(Request("hypotheses", options, data=data).run())


@declared
def convert(data: Data, **options: Unpack[keywords.Convert]) -> Result:
    """Writes the input as a clean paper list, an edge list or a network.

    Args:
        data: As for `predict`.
    """
    return Result(Request("convert", options, data=data).run())


@declared
def fetch(**options: Unpack[keywords.Fetch]) -> pd.DataFrame:
    """Downloads works from OpenAlex into the file `output`, and returns one row of counts.

    With `find_institution` it returns the institutions of that name. A key is taken from the
    environment variable OPENALEX_API_KEY. A download that stops raises InputError, and the same
    call resumes it.

    Args:
    """
    (table,) = Request("fetch", options).run().tables.values()
    return table


@declared
def reproduce(data: FilePath, **options: Unpack[keywords.Reproduce]) -> Result:
    """Reruns the two published studies, and writes a report for each.

    Args:
        data: The folder with their public data.
    """
    return Result(Request("reproduce", options, data=data).run())


@declared
def generate(papers: int | None = None, **options: Unpack[keywords.Generate]) -> pd.DataFrame:
    """The paper list of an invented research field.

    Args:
        papers: How many (20000).
    """
    return Request("generate", options, papers=papers).run().tables["papers"]


@declared
def methods(**options: Unpack[keywords.Methods]) -> pd.DataFrame:
    """Each method's `summary`, and its `options` with their defaults, indexed by name.

    Args:
    """
    table = Request("methods", options).run().tables["methods"]
    return table.set_index("method")[["summary", "options"]]
