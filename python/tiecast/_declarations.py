"""The commands' options, as the library declares them."""

import inspect
import textwrap
from collections.abc import Callable
from keyword import iskeyword
from typing import Any, NamedTuple, TypeVar

from tiecast import _core

Function = TypeVar("Function", bound=Callable[..., Any])

_OBJECTS = {
    "data": "Give it as `data` is given.",
    "attributes": "A path, a Series, or a DataFrame with the authors in its first column or index.",
    "corrections": "A path, a DataFrame or a dictionary.",
    "pairs": "A path, a DataFrame or a list of pairs.",
    "scores": "A path or a DataFrame, or a list or a dictionary of them.",
    "authors": "A path or a list.",
    "texts": "A path, a DataFrame, a Series, a dictionary or a list of texts.",
    "model": "A path, or what `fit` or `load` returned.",
}


class Option(NamedTuple):
    name: str
    kind: str
    content: str
    words: list[str]
    range: str
    default: str
    many: bool
    positional: bool
    group: str
    placeholder: str
    letter: str
    help: str
    command_help: str
    for_workers: bool

    @property
    def keyword(self) -> str:
        name = "data" if self.positional else self.name.replace("-", "_")
        return f"{name}_" if iskeyword(name) else name

    @property
    def shared(self) -> bool:
        """Whether it is one of `Options`."""
        return self.group.startswith(("Input", "Columns", "General"))

    def described(self, indent: str) -> str:
        text = f"{self.keyword}: {self.help}{self.default and f' ({self.default})'}."
        more = _OBJECTS.get(self.content, "One or a list." if self.many else "")
        return textwrap.fill(
            f"{text} {more}", 100, initial_indent=indent, subsequent_indent=indent + "    "
        )


# By command and keyword.
OPTIONS = {
    command: {option.keyword: option for option in map(Option._make, options)}
    for command, (_, options) in _core.declarations().items()
}


def declared(function: Function) -> Function:
    """Adds the options of the command of that name to a function's signature and docstring."""
    signature = inspect.signature(function)
    *own, rest = signature.parameters.values()
    options = OPTIONS[function.__name__].values()
    added = [o for o in options if o.keyword not in signature.parameters and not o.shared]
    keywords = [inspect.Parameter(o.keyword, rest.KEYWORD_ONLY, default=None) for o in added]
    function.__dict__["__signature__"] = signature.replace(parameters=[*own, *keywords, rest])
    lines = [*(option.described("    ") for option in added), "    **options: See `Options`."]
    function.__doc__ = "\n".join([inspect.cleandoc(function.__doc__ or ""), *lines])
    return function
