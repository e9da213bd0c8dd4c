"""Defines the arguments that several commands share, and the checks and messages that go with them."""

import sys
from argparse import ArgumentParser, Namespace
from collections.abc import Iterable
from pathlib import Path
from typing import TYPE_CHECKING

from emu.errors import InputError
from emu.host.commands import positive_number, whole_number
from emu.host.decoding import decode_text
from emu.host.files import check_output
from emu.machine import LARGEST_SEED, Machine
from emu.video.palettes import FULL_COLOUR, PALETTES

if TYPE_CHECKING:
    from emu.ui import Options

LARGEST_SCRIPT = 1 << 20


def add_engine_arguments(parser: ArgumentParser) -> None:
    """Add --rom and --cpu, which `Machine(args.rom, args.cpu)` takes."""
    parser.add_argument(
        "--rom",
        type=Path,
        metavar="PATH",
        help="run this Apple ][+ ROM on the 6502, in place of the built-in interpreter",
    )
    parser.add_argument(
        "--cpu",
        choices=("py65", "fast"),
        help="the 6502 core (default: the fastest installed with --rom, and py65 without)",
    )


def add_seed_argument(parser: ArgumentParser, default: str = "the power-on state") -> None:
    """Add --seed, which is None unless given. `default` tells the user what happens then."""
    parser.add_argument(
        "--seed",
        type=whole_number(0, LARGEST_SEED),
        metavar="N",
        help=f"as if X=RND(-N) were typed before RUN (default: {default})",
    )


def add_limit_argument(parser: ArgumentParser) -> None:
    parser.add_argument(
        "--max-seconds",
        type=positive_number,
        default=600,
        metavar="S",
        help="emulated seconds before a run with no display stops (default: %(default)s)",
    )


def add_colour_argument(parser: ArgumentParser) -> None:
    parser.add_argument(
        "--colour",
        "--color",
        choices=tuple(PALETTES),
        default=FULL_COLOUR,
        help="a colour monitor, or a white, green or amber one (default: %(default)s)",
    )


def add_picture_arguments(parser: ArgumentParser) -> None:
    """Add --screenshot and --gif. They need --colour too, alone or among the display arguments."""
    parser.add_argument("--screenshot", type=Path, metavar="F.png", help="write the last picture")
    parser.add_argument("--gif", type=Path, metavar="F.gif", help="write the whole run, at its real pace")


def add_display_arguments(parser: ArgumentParser) -> None:
    """Add everything that `display_options` reads, including the colour and picture arguments."""
    parser.add_argument("--terminal", action="store_true", help="show the screen in this terminal")
    parser.add_argument("--inspect", action="store_true", help="open the inspector beside the screen")
    parser.add_argument("--fullscreen", action="store_true", help="fill the display")
    parser.add_argument("--turbo", action="store_true", help="start at full speed, not the Apple's")
    parser.add_argument("--mute", action="store_true", help="make no sound")
    add_colour_argument(parser)
    add_picture_arguments(parser)


def display_options(args: Namespace) -> "Options":
    """Turn the display arguments into options for `emu.ui.show`. Use `_replace` to add a title."""
    from emu.ui import Options

    return Options(
        terminal=args.terminal,
        inspect=args.inspect,
        fullscreen=args.fullscreen,
        turbo=args.turbo,
        mute=args.mute,
        colour=args.colour,
        screenshot=args.screenshot,
        gif=args.gif,
    )


def check_outputs(outputs: Iterable[Path | None], inputs: Iterable[Path | None]) -> None:
    """Refuse, before the run, any output that cannot be written, is an input, or is named twice."""
    sources = [file for path in inputs if path for file in (path.iterdir() if path.is_dir() else [path])]
    seen = set()
    for path in filter(None, outputs):
        check_output(path, sources)
        if path.resolve() in seen:
            raise InputError(f"cannot write two outputs to {path}")
        seen.add(path.resolve())


def read_keys(path: Path) -> str:
    """Read the text of a file of scripted keys. The name "-" means standard input."""
    if str(path) == "-":
        data = sys.stdin.buffer.read(LARGEST_SCRIPT + 1)
    else:
        with path.open("rb") as file:
            data = file.read(LARGEST_SCRIPT + 1)
    if len(data) > LARGEST_SCRIPT:
        raise InputError(f"{path} holds over 1 MB of keys, which is the limit")
    return decode_text(data)


def print_notes(machine: Machine, program: str = "applesoft") -> None:
    """Pass on the machine's messages for the user."""
    for note in machine.take_notes():
        print(f"{program}: {note}", file=sys.stderr)
