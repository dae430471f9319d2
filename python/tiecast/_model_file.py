"""An open model file."""

import os
from pathlib import Path

from tiecast import _core
from tiecast._encoder import Kept
from tiecast._labels import Labels
from tiecast._paths import FilePath, existing_path


class ModelFile:
    """It stays warm: what one question has loaded serves the next."""

    def __init__(self, path: FilePath) -> None:
        self._path = os.path.abspath(existing_path(path))
        self._fitted = _core.FittedModel.open(self._path)
        self._labels = Labels.from_json(self._fitted.labels(), str(self.path))
        self._vectors: Kept = []

    @property
    def path(self) -> Path:
        """The file, which `tiecast predict --model` reads too."""
        return Path(os.fsdecode(self._path))
