from collections.abc import Sequence
from typing import Any, final

from tiecast._watcher import Watcher

__version__: str

@final
class Drawing:
    def draw(self, watcher: Watcher, /) -> tuple[list[str], list[Any]]: ...

@final
class FittedModel:
    method: str
    horizon: int
    seed: int
    checksum: int
    @staticmethod
    def open(path: bytes, /) -> FittedModel: ...
    def labels(self) -> str: ...
    def save(self, path: bytes, watcher: Watcher, /) -> None: ...

@final
class Worker:
    def __init__(self, command: str, request: dict[str, Any], watcher: Watcher, /) -> None: ...
    def run(self, task: bytes, /) -> bytes: ...

def main(argv: Sequence[bytes]) -> int: ...
def declarations() -> dict[str, tuple[str, list[Any]]]: ...
def pack_texts(objects: object, /) -> tuple[Any, Any] | None: ...
def table_layout(
    titles: list[str], arguments: dict[str, list[bytes]], /
) -> dict[str, list[int]]: ...
def run(command: str, request: dict[str, Any], watcher: Watcher, keep_rows: bool, /) -> Any: ...  # noqa: ANN401
