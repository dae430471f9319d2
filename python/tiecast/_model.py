"""Models that are fitted once and asked many times."""

import os
import shutil
import tempfile
import weakref
from typing import Any, Unpack

from tiecast._ask import Experts, Teams, experts, team
from tiecast._declarations import declared
from tiecast._errors import InputError, UsageError
from tiecast._keywords import Data, Fit
from tiecast._model_file import ModelFile
from tiecast._paths import FilePath, encoded_path
from tiecast._predict import Predictions, predict
from tiecast._request import Request
from tiecast._watcher import Watcher


class Model(ModelFile):
    """A model file, from `fit` or `load`. It holds the data too, and is read as far as needed.

    Attributes:
        method, horizon, seed: As they were in the fit.
        notes: Those of the fit. Empty after `load`.
    """

    def __init__(self, path: FilePath) -> None:
        super().__init__(path)
        self._temporary = False
        self.method = self._fitted.method
        self.horizon = self._fitted.horizon
        self.seed = self._fitted.seed
        self.notes: list[str] = []

    def predict(self, **question: Any) -> Predictions:  # noqa: ANN401
        """The same as `tiecast.predict(model=self, ...)`."""
        return predict(model=self, **question)

    def experts(self, **question: Any) -> Experts:  # noqa: ANN401
        """The same as `tiecast.experts(model=self, ...)`."""
        return experts(model=self, **question)

    def team(self, **question: Any) -> Teams:  # noqa: ANN401
        """The same as `tiecast.team(model=self, ...)`."""
        return team(model=self, **question)

    def save(self, path: FilePath) -> None:
        """Checks the model and copies it. The copy appears whole or not at all."""
        with Watcher() as watcher:
            self._fitted.save(encoded_path(path), watcher)

    def __repr__(self) -> str:
        return f"<tiecast.Model {self.method} in {str(self.path)!r}>"

    def __reduce__(self) -> tuple[Any, ...]:
        if self._temporary:
            raise UsageError("a model is pickled as its path, so give fit() an output.")
        return _load_same, (self._path, self._fitted.checksum)


def _load_same(path: bytes, checksum: int) -> Model:
    model = Model(path)
    if model._fitted.checksum != checksum:
        raise InputError(f"{model.path} now holds another model than the one that was pickled.")
    return model


def load(path: FilePath) -> Model:
    """Opens a model that `fit` or `tiecast fit` saved. Nothing in the file is ever run."""
    return Model(path)


@declared
def fit(data: Data, method: str | None = None, **options: Unpack[Fit]) -> Model:
    """Fits a method once, for any later question.

    Without an `output`, the model lives in a temporary file for as long as the result does, and
    `Model.save` keeps it.

    Args:
        data: As for `predict`, or the path of a saved model, to fit its data again.
        method: "name" or "name:key=value,...", from `methods()`. The default is "auto".
    """
    request = Request("fit", options, data=data, method=method)
    request.plain["labels"] = request.labels.to_json()
    if (output := options.get("output")) is not None:
        return _fit_into(output, request)
    folder = tempfile.mkdtemp(prefix="tiecast-")
    try:
        model = _fit_into(os.path.join(folder, "model.tiecast"), request)
    except BaseException:
        shutil.rmtree(folder)
        raise
    model._temporary = True
    weakref.finalize(model, shutil.rmtree, folder, ignore_errors=True)
    return model


def _fit_into(path: FilePath, request: Request) -> Model:
    request.add("output", path)
    request.run()
    model = Model(path)
    model.notes = request.watcher.notes
    return model
