"""The library's reports, for a notebook."""

import os
from dataclasses import dataclass, field
from html import escape
from typing import Any

import pandas as pd

from tiecast import _core
from tiecast._frames import frame_of
from tiecast._paths import FilePath, encoded_path

_MOST_ROWS = 60


def _caption(title: str, caption: str) -> str:
    return f"<b>{escape(title)}.</b> {escape(caption)}"


def _paragraph(text: str) -> str:
    return f"<p>{escape(text)}</p>"


def _in_notebook(*parts: str) -> str:
    # The classes keep MathJax from typesetting what stands between two dollar signs in a name.
    return f'<div class="tex2jax_ignore mathjax_ignore">{"".join(parts)}</div>'


@dataclass(frozen=True, eq=False)
class Figure:
    """One figure of a report. It shows itself in a notebook.

    Attributes:
        svg: The figure, as `figures=` would write it.
        data: The values that were drawn.
    """

    title: str
    caption: str = field(repr=False)
    svg: str = field(repr=False)
    data: pd.DataFrame = field(repr=False)

    def save(self, path: FilePath) -> None:
        """Writes the figure as SVG, PDF or PNG (300 dpi), whichever the path ends in.

        PDF and PNG need the program rsvg-convert.
        """
        ending = os.path.splitext(os.fsdecode(path))[1]
        _core.save_figure(self.svg, ending.lower().removeprefix("."), encoded_path(path))

    def _repr_svg_(self) -> str:
        return self.svg

    def _repr_html_(self) -> str:
        # White, since the figures are drawn for paper and a notebook may be dark.
        return _in_notebook(
            '<figure style="margin:1em 0"><div style="background:#fff;width:fit-content;',
            f'max-width:100%;overflow-x:auto">{self.svg}</div>',
            f"<figcaption>{_caption(self.title, self.caption)}</figcaption></figure>",
        )


class Report:
    """Holds HTML in which all text is escaped."""

    def __init__(self, finding: list[str], parts: list[Any]) -> None:
        self.finding = "".join(map(_paragraph, finding))
        self.figures: dict[str, Figure] = {}
        self.text = ""
        for kind, *content in parts:
            if kind == "figure":
                name, title, caption, svg, table = content
                self.figures[name] = Figure(title, caption, svg, frame_of(table))
            elif kind == "table":
                title, caption, table = content
                self.text += f"<p>{_caption(title, caption)}</p>" + frame_of(table).to_html(
                    index=False, na_rep="", max_rows=_MOST_ROWS, float_format="{:.4g}".format
                )
            else:
                self.text += _paragraph(*content)

    def html(self, table: str = "") -> str:
        """Tables come before figures, unlike on the page, since a cell shows little at a time."""
        figures = (figure._repr_html_() for figure in self.figures.values())
        return _in_notebook(self.finding, table, self.text, *figures)
