"""The `applesoft` command."""

from collections.abc import Sequence

from emu.host.commands import CommandLine

APPLESOFT = CommandLine(
    program="applesoft",
    description="An Apple ][+ that runs Applesoft listings, with or without Apple's ROM.",
    package=__name__,
    summaries={
        "prompt": "the ] prompt, in a window or the terminal",
        "run": "run a listing or a disk",
        "list": "print a listing as clean text",
        "tokenize": "write a program's bytes as they lie in memory",
        "check": "find the damage in a scanned or typed listing",
        "repair": "write a copy with the certain repairs made",
        "explore": "find scripts of keys that exercise a listing",
        "compare": "check a port, in any language, against a listing",
        "prove": "prove a port right, and keep the proof in a file",
        "translate": "write a listing as Python",
        "catalog": "list the files on a disk image",
        "extract": "copy files out of a disk image, programs as text",
        "web": "put the Apple, a listing or a disk in a web page",
    },
    default="prompt",
    for_a_file="run",
)


def main(arguments: Sequence[str] | None = None) -> int:
    return APPLESOFT.main(arguments)
