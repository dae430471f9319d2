"""The types of the keywords. `make declarations` writes this file."""

from collections.abc import Callable, Hashable, Iterable, Mapping
from typing import Any, Literal, TypeAlias, TypedDict

from tiecast._paths import FilePath

# A path, a DataFrame, a graph, a sparse matrix, or a list of them. Their libraries are optional.
Data: TypeAlias = Any
# A path, or an object that stands for the file.
Input: TypeAlias = Any


class RunOptions(TypedDict, total=False):
    quiet: bool
    progress: Callable[[str, float], object] | None
    seed: int | None
    threads: int | None


class Options(RunOptions, total=False):
    """Keywords of every function that reads data.

    Attributes:
        quiet: Show no notes and no progress. Results keep their `notes`.
        progress: Called with a task's name and the share that is done, in place of the bar.
        since: Leave out earlier papers.
        until: Leave out later papers.
        max_team: Papers with more authors give no links (100).
        unit: Who is linked: authors, or their institutions or countries (author).
        nodes: Attributes by author. A path, a Series, or a DataFrame with the authors in its first
            column or index.
        exact_names: Merge no spellings of a name.
        keep_duplicates: Merge no records of a paper.
        thesaurus: Corrections to names, in the columns "label", "replace by" and perhaps "same". A
            path, a DataFrame or a dictionary.
        list_merges: Write a table of what was merged and set aside.
        format: Recognised by content, unless one of bibtex, cnki, cochrane, dblp, edgelist,
            endnote, gexf, gml, graphml, json, metis, mtx, networkx, openalex, pajek, pubmed,
            refworks, ris, table, vosviewer or wos.
        encoding: Such as windows-1252 (UTF-8).
        two_mode: The links join authors to papers.
        authors_column: A paper's authors, or one author per row; several titles take commas.
        author_ids_column: Their ids, in the same order.
        paper_column: The paper's id, which joins rows of one author each.
        year_column: The year or date; none says that there is no such column.
        source_column: One end of a link.
        target_column: The other end.
        weight_column: The link's weight.
        title_column: The paper's title.
        venue_column: The journal or conference.
        doi_column: The DOI.
        keywords_column: The keywords.
        institutions_column: The authors' institutions.
        departments_column: The authors' departments.
        countries_column: The authors' countries.
        addresses_column: The authors' full addresses.
        type_column: The document type, such as article or review.
        abstract_column: The abstract.
        references_column: The works that the paper cites.
        author_separator: What stands between the authors in one cell.
        seed: The seed of every random draw (1).
        threads: Threads to use (all cores).
    """

    since: int | None
    until: int | None
    max_team: int | None
    unit: Literal["author", "institution", "country"] | None
    nodes: Input
    exact_names: bool
    keep_duplicates: bool
    thesaurus: Input
    list_merges: FilePath | None
    format: str | None
    encoding: str | None
    two_mode: bool
    authors_column: str | int | None
    author_ids_column: str | int | None
    paper_column: str | int | None
    year_column: str | int | None
    source_column: str | int | None
    target_column: str | int | None
    weight_column: str | int | None
    title_column: str | int | None
    venue_column: str | int | None
    doi_column: str | int | None
    keywords_column: str | int | None
    institutions_column: str | int | None
    departments_column: str | int | None
    countries_column: str | int | None
    addresses_column: str | int | None
    type_column: str | int | None
    abstract_column: str | int | None
    references_column: str | int | None
    author_separator: str | None


class Predict(Options, total=False):
    horizon: int | None
    model: Input
    top: int | None
    per_author: int | None
    author: Hashable | Iterable[Hashable] | None
    pairs: Input
    links: Literal["new", "repeat", "all"] | None
    fading: bool
    output: FilePath | None
    text: str | Iterable[str] | None
    text_file: Input
    institution: str | None
    coauthor: Hashable | Iterable[Hashable] | None
    name: str | None
    targets: Input
    active_since: int | None
    exclude_same: str | None
    home: str | Iterable[str] | None
    home_department: str | Iterable[str] | None
    home_country: str | Iterable[str] | None
    min_papers: int | None
    at_most: int | None
    report: FilePath | None
    title: str | None
    figures: FilePath | None
    figure_format: Literal["svg", "pdf", "png"] | None


class Experts(Options, total=False):
    text: str | Iterable[str] | None
    text_file: Input
    queries: Input
    top: int | None
    conflicts_with: Hashable | Iterable[Hashable] | None
    conflicts_at: str | Iterable[str] | None
    conflict_years: int | None
    model: Input
    output: FilePath | None
    targets: Input
    active_since: int | None
    exclude_same: str | None
    home: str | Iterable[str] | None
    home_department: str | Iterable[str] | None
    home_country: str | Iterable[str] | None
    min_papers: int | None
    at_most: int | None


class Team(Options, total=False):
    text: str | Iterable[str] | None
    text_file: Input
    with_: Hashable | Iterable[Hashable] | None
    size: int | None
    teams: int | None
    min_institutions: int | None
    min_countries: int | None
    output: FilePath | None
    horizon: int | None
    model: Input
    targets: Input
    active_since: int | None
    exclude_same: str | None
    home: str | Iterable[str] | None
    home_department: str | Iterable[str] | None
    home_country: str | Iterable[str] | None
    min_papers: int | None


class Evaluate(Options, total=False):
    label: str | Iterable[str] | None
    sweep: Mapping[str, object] | str | Iterable[str] | None
    scores: Input
    split_year: int | Iterable[int] | None
    horizon: int | None
    test: Input
    holdout: float | None
    repeats: int | None
    folds: int | None
    links: Literal["new", "repeat", "all"] | None
    authors: Literal["known", "active"] | None
    negatives: Literal["all", "random", "degree", "hard"] | None
    targets: Input
    active_since: int | None
    exclude_same: str | None
    home: str | Iterable[str] | None
    home_department: str | Iterable[str] | None
    home_country: str | Iterable[str] | None
    min_papers: int | None
    k: int | Iterable[int] | None
    compare_by: str | None
    confusion: bool
    output: FilePath | None
    curves: FilePath | None
    export_split: FilePath | None
    export_scores: FilePath | None
    report: FilePath | None
    title: str | None
    figures: FilePath | None
    figure_format: Literal["svg", "pdf", "png"] | None


class Describe(Options, total=False):
    hubs: int | None
    search_budget: int | None
    output: FilePath | None
    report: FilePath | None
    title: str | None
    figures: FilePath | None
    figure_format: Literal["svg", "pdf", "png"] | None


class Authors(Options, total=False):
    doubts: bool
    coauthors_of: Hashable | None
    coauthors_since: int | None
    model: Input
    output: FilePath | None


class Profile(Options, total=False):
    author: Hashable | None
    model: Input
    output: FilePath | None


class Institutions(Options, total=False):
    doubts: bool
    model: Input
    output: FilePath | None


class Layout(Options, total=False):
    horizon: int | None
    model: Input
    top: int | None
    output: FilePath | None
    targets: Input
    active_since: int | None
    exclude_same: str | None
    home: str | Iterable[str] | None
    home_department: str | Iterable[str] | None
    home_country: str | Iterable[str] | None
    min_papers: int | None
    at_most: int | None
    report: FilePath | None
    title: str | None
    figures: FilePath | None
    figure_format: Literal["svg", "pdf", "png"] | None


class Hypotheses(Options, total=False):
    split_year: int | Iterable[int] | None
    horizon: int | None
    test: Input
    fine: bool
    output: FilePath | None
    report: FilePath | None
    title: str | None
    figures: FilePath | None
    figure_format: Literal["svg", "pdf", "png"] | None


class Ergm(Options, total=False):
    compare: str | Iterable[str] | None
    edgecov: Input
    offset_coef: float | Iterable[float] | None
    taper: float | None
    only: Input
    best_connected: int | None
    temporal: Literal["new", "all"] | None
    period: int | None
    past: int | None
    estimator: Literal["mple", "mle", "ee"] | None
    effective_size: float | None
    likelihood: Literal["no", "yes"] | None
    max_proposals: int | None
    proposal: Literal["tnt", "triadic", "paired"] | None
    gof: bool
    simulate: int | None
    output: FilePath | None
    coefficients: float | Iterable[float] | None
    spacing: int | None
    report: FilePath | None
    title: str | None
    figures: FilePath | None
    figure_format: Literal["svg", "pdf", "png"] | None


class Latent(Options, total=False):
    dimensions: int | Iterable[int] | None
    clusters: int | Iterable[int] | None
    covariates: str | None
    no_sociality: bool
    likelihood: Literal["exact", "case-control"] | None
    effective_size: float | None
    max_iterations: int | None
    gof: bool
    output: FilePath | None
    distances: FilePath | None
    draws: FilePath | None
    report: FilePath | None
    title: str | None
    figures: FilePath | None
    figure_format: Literal["svg", "pdf", "png"] | None


class Embed(Options, total=False):
    output: FilePath | None
    report: FilePath | None
    title: str | None
    figures: FilePath | None
    figure_format: Literal["svg", "pdf", "png"] | None


class Fit(Options, total=False):
    horizon: int | None
    output: FilePath | None


class Convert(Options, total=False):
    output: FilePath | None
    to: Literal["pajek", "graphml", "gexf", "vosviewer", "papers", "edges"] | None


class Fetch(RunOptions, total=False):
    output: FilePath | None
    find_institution: str | None
    count: bool
    partners: bool
    partner_papers: int | None
    accept_short: bool
    institution: str | Iterable[str] | None
    source: str | Iterable[str] | None
    topic: str | Iterable[str] | None
    author: str | Iterable[str] | None
    search: str | Iterable[str] | None
    since: int | None
    until: int | None
    base_url: str | None
    rate: float | None
    tries: int | None


class Generate(RunOptions, total=False):
    example: bool
    output: FilePath | None


class Methods(RunOptions, total=False):
    output: FilePath | None


class Reproduce(RunOptions, total=False):
    output: FilePath | None
    study: Literal["first", "second"] | None
    folds: int | None
    full: bool
