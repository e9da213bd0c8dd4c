"""Takes a disk image out of the wrappers that archives put round it, one inside another if need be."""

import io
import zlib
from collections.abc import Callable
from contextlib import suppress
from importlib import import_module

from emu.errors import InputError
from emu.host.files import LARGEST_IMAGE
from emu.listing.tokenized import APPLESINGLE, data_fork

SUFFIXES = (".dsk", ".do", ".po", ".2mg", ".2img", ".nib", ".woz", ".hdv", ".d13", ".sdk")
TOO_LARGE = f"over {LARGEST_IMAGE >> 20} MB, the limit for a disk image"

_MOST_WRAPPERS = 4
_SMALLEST_IMAGE = 100_000  # a little under the oldest floppy's size; a wrapped listing is smaller
_HEADER = 128  # of MacBinary and of Binary II
_DISK_COPY_HEADER = 84
_NAMES_SHOWN = 3
_SHRINKIT = b"N\xf5F\xe9l\xe5"


def is_wrapped(data: bytes) -> bool:
    """Say whether this is a wrapper that may hold a disk."""
    return data.startswith(_SHRINKIT) or _wrapper_of(data) is not None


def peel(data: bytes) -> tuple[bytes, str]:
    """Return what is inside, and the name of the outermost wrapper, which is empty if there is none."""
    outermost = ""
    for _ in range(_MOST_WRAPPERS):
        if not (wrapper := _wrapper_of(data)):
            break
        name, take_out = wrapper
        outermost = outermost or name
        try:
            data = take_out(data)
        except InputError:
            raise
        except Exception:  # each library has errors of its own
            raise InputError(f"this {name} file is damaged") from None
        if len(data) > LARGEST_IMAGE:
            raise InputError(f"this {name} file unpacks to {TOO_LARGE}")
    if data.startswith(_SHRINKIT):
        raise InputError("it is a ShrinkIt archive; unpack it first, as CiderPress or NuLib2 can")
    return data, outermost


def _wrapper_of(data: bytes) -> tuple[str, Callable[[bytes], bytes]] | None:
    if data.startswith(b"\x1f\x8b\x08"):
        return "gzip", lambda data: zlib.decompressobj(wbits=31).decompress(data, LARGEST_IMAGE + 1)
    if data.startswith(b"BZh") and data[4:10] == b"1AY&SY":
        return (
            "bzip2",
            lambda data: import_module("bz2").BZ2Decompressor().decompress(data, LARGEST_IMAGE + 1),
        )
    if data.startswith(b"\xfd7zXZ\0"):
        return "xz", lambda data: import_module("lzma").LZMADecompressor().decompress(data, LARGEST_IMAGE + 1)
    if data.startswith(b"PK\3\4") and _images_in_zip(data):
        return "zip", _unzip
    if data.startswith(b"\nGL") and (len(data) > _SMALLEST_IMAGE or data.startswith(_SHRINKIT, _HEADER)):
        return "Binary II", lambda data: data[_HEADER:][: int.from_bytes(data[20:23], "little")]
    if data.startswith(APPLESINGLE) and len(data) > _SMALLEST_IMAGE:
        return "AppleSingle", data_fork
    if size := _macbinary_size(data):
        return "MacBinary", lambda data: data[_HEADER:][:size]
    if size := _disk_copy_size(data):
        return "DiskCopy", lambda data: data[_DISK_COPY_HEADER:][:size]
    return None


def _macbinary_size(data: bytes) -> int:
    """Return the size of the data fork, or 0. With no signature to go by, the sizes must add up."""
    if len(data) < _HEADER or data[0] or data[74] or data[82] or not 1 <= data[1] <= 63:
        return 0
    size, resources = int.from_bytes(data[83:87]), int.from_bytes(data[87:91])
    is_large = size > _SMALLEST_IMAGE or data.startswith((b"\x1f\x8b\x08", _SHRINKIT), _HEADER)
    return size if is_large and 0 <= len(data) - _HEADER - size - resources < 8 * _HEADER else 0


def _disk_copy_size(data: bytes) -> int:
    size, tags = int.from_bytes(data[64:68]), int.from_bytes(data[68:72])
    fits = data[82:84] == b"\1\0" and 0 <= len(data) - _DISK_COPY_HEADER - size - tags < 8 * _HEADER
    return size if fits and size > _SMALLEST_IMAGE and not size % 512 else 0


def _images_in_zip(data: bytes) -> list[str]:
    from zipfile import ZipFile

    with suppress(Exception):  # the reader of listings will say that it is a zip file
        files = ZipFile(io.BytesIO(data)).infolist()
        names = [each.filename for each in files if each.file_size > _SMALLEST_IMAGE]
        return [
            name
            for name in names
            if name.lower().endswith((*SUFFIXES, ".img")) and not name.startswith("__MACOSX")
        ]
    return []


def _unzip(data: bytes) -> bytes:
    from zipfile import ZipFile

    names = _images_in_zip(data)
    if len(names) > 1:
        some = ", ".join(names[:_NAMES_SHOWN])
        raise InputError(f"this zip file holds {len(names)} disk images, such as {some}; unpack it first")
    with ZipFile(io.BytesIO(data)).open(names[0]) as file:
        return file.read(LARGEST_IMAGE + 1)
