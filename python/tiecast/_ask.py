"""Questions that start from a text."""

from typing import Unpack

import pandas as pd

from tiecast import _keywords as keywords
from tiecast._declarations import declared
from tiecast._encoder import Encoder
from tiecast._keywords import Data
from tiecast._request import Outcome, Request
from tiecast._results import Result


class Experts(pd.DataFrame):
    """The DataFrame that `experts` returns. A frame that is derived from it is a plain DataFrame.

    Attributes:
        conflicts: Those who were set aside, with the cause. Empty without `conflicts_with`.
        notes: What was read, merged and set aside, and which texts got no list.
    """

    _metadata = ["conflicts", "notes"]
    conflicts: pd.DataFrame
    notes: list[str]


class Teams(Result):
    """What `team` proposes.

    Attributes:
        members: A row for each member of each team, with what they cover.
        ties: A row for each pair in a team, with their joint papers and their chance of another.
        topics: Who covers each of the text's topics in each team.
        unknown_words: The text's words that no paper has.
    """

    def __init__(self, outcome: Outcome) -> None:
        super().__init__(outcome)
        self.members, self.ties, self.topics = (
            self.tables[name] for name in ("members", "ties", "topics")
        )
        self.unknown_words: list[str] = self._json["unknown_words"]

    def _shown(self) -> list[str]:
        return [str(self.members.to_string(index=False))]


@declared
def experts(
    data: Data = None, *, encoder: Encoder | None = None, **options: Unpack[keywords.Experts]
) -> Experts:
    """Ranks people for a text, or for each of many. The best for each has the score 1.

    Args:
        data: As for `predict`.
        encoder: A sentence-transformers model or its name, or a function from a list of texts to
            their vectors. Without one, texts are matched by their words.
    """
    outcome = Request("experts", options, data=data).with_encoder(encoder).run()
    frame = Experts(outcome.tables["experts"], copy=False)
    frame.conflicts = outcome.tables.get("conflicts", pd.DataFrame(columns=["author", "cause"]))
    frame.notes = outcome.watcher.notes
    return frame


@declared
def team(
    data: Data = None,
    method: str | None = None,
    *,
    encoder: Encoder | None = None,
    **options: Unpack[keywords.Team],
) -> Teams:
    """Proposes a few teams that cover a text's topics, and are likely to work together.

    Args:
        data: As for `predict`.
        method: What judges the ties, as for `predict`.
        encoder: As for `experts`.
    """
    return Teams(Request("team", options, data=data, method=method).with_encoder(encoder).run())
