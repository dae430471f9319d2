"""Paths as the library takes them: as bytes, since they need not be UTF-8."""

import os
from typing import TypeAlias

from tiecast._errors import MissingFileError, UsageError

FilePath: TypeAlias = str | bytes | os.PathLike[str] | os.PathLike[bytes]


def is_path(value: object) -> bool:
    return isinstance(value, str | bytes | os.PathLike)


def encoded_path(path: FilePath) -> bytes:
    encoded = os.path.expanduser(os.fsencode(path))
    if not encoded or b"\0" in encoded:
        raise UsageError(f"{path!r} is not a path.")
    return encoded


def existing_path(path: FilePath) -> bytes:
    encoded = encoded_path(path)
    if encoded != b"-" and not os.path.exists(encoded):
        raise MissingFileError(f"there is no file {os.fsdecode(encoded)!r}.")
    return encoded
