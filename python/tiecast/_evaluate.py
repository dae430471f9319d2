"""Testing methods on links that they have not seen."""

from collections.abc import Iterable, Mapping
from typing import TYPE_CHECKING, TypeAlias, Unpack

from tiecast._declarations import declared
from tiecast._errors import UsageError
from tiecast._keywords import Data, Evaluate
from tiecast._request import Request, as_list
from tiecast._results import Evaluation
from tiecast._scorer import Adapter, Scorer

if TYPE_CHECKING:
    from distributed import Client

Method: TypeAlias = str | Scorer | Mapping[str, str | Scorer]


def _add_methods(methods: Method | Iterable[Method] | None, request: Request) -> None:
    items = [methods] if isinstance(methods, Mapping) else as_list(methods)
    taken = {"(chance)", *(item for item in items if isinstance(item, str))}
    names: list[str] = []
    labels: dict[int, str] = {}
    for item in items:
        if isinstance(item, str):
            names.append(item)
            continue
        own_name = getattr(item, "__name__", type(item).__name__).strip("<>")
        for name, scorer in item.items() if isinstance(item, Mapping) else [(own_name, item)]:
            if isinstance(scorer, str):
                labels[len(names)] = name
                names.append(scorer)
                continue
            if not callable(scorer):
                raise TypeError(f"a method is a string or a function, not {scorer!r}.")
            while name in taken:
                name += "'"
            taken.add(name)
            names.append(name)
            request.plain["methods"][name] = Adapter(name, scorer, request.labels)
    request.add("method", names)
    if labels:
        request.add("label", [labels.get(i, "") for i in range(len(names))])


@declared
def evaluate(
    data: Data,
    methods: Method | Iterable[Method] | None = None,
    *,
    method: Method | Iterable[Method] | None = None,
    client: "Client | None" = None,
    **options: Unpack[Evaluate],
) -> Evaluation:
    """Tests how well methods forecast links that they have not seen.

    Without a split, dated input is tested on its last 3 years, and any other on 10% of its links.
    `sweep` also takes a dictionary, such as {"beta": [0.01, 0.1]}.

    A scorer of your own is a function that takes a `Training` and returns one of:
    - a sparse or dense matrix over `training.authors`;
    - a function that takes two arrays of author numbers and returns the scores of those pairs;
    - rows of (source, target, score) by label, as networkx gives them, or a DataFrame of them.

        def paths_of_three(training):
            return training.adjacency @ training.adjacency @ training.adjacency

        tiecast.evaluate(graph, ["adamic-adar", paths_of_three])

    Args:
        data: As for `predict`.
        methods: One or a list of: a string from `methods()`, a scorer, or a dictionary of those
            by their labels, such as {"Katz index": "katz"}. The default is a few simple methods
            and "auto".
        method: Another name for `methods`, as in the other functions.
        client: A Dask client, whose workers share the methods and splits.
    """
    if methods is not None and method is not None:
        raise UsageError("give methods or method, not both.")
    if isinstance(sweep := options.get("sweep"), Mapping):
        options["sweep"] = [f"{k}={','.join(map(str, as_list(v)))}" for k, v in sweep.items()]
    request = Request("evaluate", options, data=data)
    _add_methods(method if methods is None else methods, request)
    return Evaluation(request.run(client))
