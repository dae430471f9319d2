"""Parquet files, which the library neither reads nor writes."""

import importlib.util
import io
import os
from typing import Any

import pandas as pd

from tiecast._errors import InputError, UsageError
from tiecast._frames import Columns, frame_of


def require_pyarrow(path: bytes) -> None:
    if importlib.util.find_spec("pyarrow") is None:
        raise UsageError(f"{os.fsdecode(path)} is Parquet, which needs: pip install pyarrow")


def read_if_parquet(path: bytes) -> pd.DataFrame | None:
    # Looking into a pipe would use up its first bytes.
    if not os.path.isfile(path) or not os.access(path, os.R_OK):
        return None
    with open(path, "rb") as file:
        if file.read(5) != b"PAR1\x15":
            return None
        require_pyarrow(path)
        try:
            return pd.read_parquet(file, engine="pyarrow")
        except (ValueError, OSError) as error:
            raise InputError(f"cannot read {os.fsdecode(path)}: {error}") from error


class Encoders(dict[bytes, Any]):
    """Turns the batches of each file into its bytes."""

    def __call__(self, path: bytes, columns: Columns, last: bool) -> bytes:
        import pyarrow as pa
        import pyarrow.parquet

        frame = frame_of(columns)
        types = {"count": pa.int64(), "real": pa.float64(), "single": pa.float32()}
        types |= {"text": pa.string(), "author": pa.string(), "mixed": None}
        arrays = [
            pa.Array.from_pandas(frame[title], type=types[kind]) for title, kind, _ in columns
        ]
        batch = pa.table(arrays, names=list(frame))
        if path not in self:
            self[path] = (file := io.BytesIO()), pa.parquet.ParquetWriter(file, batch.schema)
        file, writer = self[path]
        writer.write_table(batch)
        if last:
            writer.close()
        written: bytes = file.getvalue()
        file.truncate(file.seek(0))
        return written
