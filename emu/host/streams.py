"""Makes the standard streams safe to use, and reads the user's text from a file or a pipe."""

import codecs
import errno
import io
import os
import sys
from collections.abc import Iterator
from contextlib import AbstractContextManager, nullcontext
from pathlib import Path
from typing import BinaryIO, cast

from emu.errors import InputError
from emu.host.decoding import encoding_of

STANDARD_STREAM = Path("-")

_BLOCK = 1 << 16
_BEYOND_ASCII = bytes(range(128, 256))


def prepare_streams() -> None:
    """Put the null device in place of each closed stream, and escape what stdout's encoding cannot show."""
    for name, mode in (("stdin", "r"), ("stdout", "w"), ("stderr", "w")):
        if getattr(sys, name) is None:
            setattr(sys, name, Path(os.devnull).open(mode))  # noqa: SIM115
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")


def is_closed_pipe(error: OSError) -> bool:
    """Tell whether an error means that the reader of our output has gone. Windows calls that EINVAL."""
    on_windows = sys.platform == "win32" and error.errno == errno.EINVAL and not error.filename
    return on_windows or isinstance(error, BrokenPipeError)


def drop_unwritable_output() -> None:
    """Discard what cannot be written, or Python would try again as it exits, and complain."""
    for stream in (sys.stdout, sys.stderr):
        try:
            stream.flush()
        except OSError:
            os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())


def open_input(path: Path) -> AbstractContextManager[BinaryIO]:
    """Open a file to read. The name "-" means standard input, which is left open afterwards."""
    return nullcontext(sys.stdin.buffer) if path == STANDARD_STREAM else path.open("rb")


def text_lines(stream: BinaryIO) -> Iterator[str]:
    """Yield the lines of a file or pipe as they arrive, without their endings, in constant memory.

    They may be in any encoding that `decode_text` takes. It is judged from the first block.
    """
    number, unfinished = 0, ""
    for text in _text_blocks(cast(io.BufferedIOBase, stream)):
        *lines, unfinished = (unfinished + text).split("\n")
        yield from lines
        number += len(lines)
        if len(unfinished) > _BLOCK:
            raise InputError(f"line {number + 1}: it is over {_BLOCK:,} characters long")
    if unfinished:
        yield unfinished


def _text_blocks(stream: io.BufferedIOBase) -> Iterator[str]:
    block = stream.read1(_BLOCK)
    whole_characters = block.rstrip(_BEYOND_ASCII) or block
    decoder = codecs.getincrementaldecoder(encoding_of(whole_characters))("replace")
    with_newlines = io.IncrementalNewlineDecoder(decoder, translate=True)
    while block:
        yield with_newlines.decode(block)
        block = stream.read1(_BLOCK)
    yield with_newlines.decode(b"", final=True)
