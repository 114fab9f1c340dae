"""How a pack is stored: a manifest, and for each part one file of raw arrays that is mapped into memory."""

import json
import mmap
import zlib
from collections.abc import Mapping
from pathlib import Path
from typing import Any

import numpy as np

from refuso.errors import PackError
from refuso.model.arrays import Array

FORMAT = 1
MANIFEST = "pack.json"
_ALIGNMENT = 64
_READ_SIZE = 1 << 18


def damaged(folder: Path, cause: object) -> PackError:
    return PackError(f"the language pack {folder} is damaged ({cause}); reinstall or rebuild it")


def read_manifest(folder: Path) -> dict[str, Any]:
    try:
        manifest: dict[str, Any] = json.loads((folder / MANIFEST).read_bytes())
        version = manifest["format"]
    except (FileNotFoundError, NotADirectoryError):
        raise PackError(f"{folder} is not a language pack: it has no {MANIFEST}") from None
    except (OSError, ValueError, LookupError, TypeError) as error:
        raise damaged(folder, f"{MANIFEST}: {error}") from None
    if version != FORMAT:
        raise PackError(
            f"the language pack {folder} has format {version}, and this refuso reads format {FORMAT}"
        )
    if manifest.pop("checksum", None) != _checksum(manifest):
        raise damaged(folder, f"{MANIFEST} fails its checksum")
    return manifest


def write_manifest(folder: Path, content: Mapping[str, Any]) -> None:
    manifest = {"format": FORMAT, **content}
    text = json.dumps({**manifest, "checksum": _checksum(manifest)}, ensure_ascii=False, indent=1)
    (folder / MANIFEST).write_bytes(f"{text}\n".encode())


def _checksum(manifest: Mapping[str, Any]) -> int:
    return zlib.crc32(json.dumps(manifest).encode())


def read_part(folder: Path, name: str, layout: Mapping[str, Any]) -> dict[str, Array]:
    try:
        with (folder / f"{name}.bin").open("rb") as file:
            # Reading, unlike touching the map, does not add the whole part to the process's memory.
            checksum = 0
            while piece := file.read(_READ_SIZE):
                checksum = zlib.crc32(piece, checksum)
            if checksum != layout["checksum"]:
                raise damaged(folder, f"{name}.bin fails its checksum")
            data = mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ)
    except FileNotFoundError:
        raise damaged(folder, f"{name}.bin is missing") from None
    except OSError as error:
        raise PackError(f"cannot read {name}.bin of the language pack {folder}: {error.strerror}") from None
    return {
        array: np.ndarray(shape, dtype, data, offset)
        for array, (dtype, offset, *shape) in layout["arrays"].items()
    }


def write_part(folder: Path, name: str, arrays: Mapping[str, Array]) -> dict[str, Any]:
    """Returns the part's layout, for the manifest."""
    data = bytearray()
    layout = {}
    for array, values in arrays.items():
        layout[array] = [values.dtype.str, len(data), *values.shape]
        data += values.tobytes()
        data += bytes(_ALIGNMENT - len(data) % _ALIGNMENT)
    (folder / f"{name}.bin").write_bytes(data)
    return {"checksum": zlib.crc32(data), "arrays": layout}


def pack_text(text: str) -> Array:
    return np.frombuffer(text.encode(), np.uint8)


def unpack_text(array: Array) -> str:
    return array.tobytes().decode()
