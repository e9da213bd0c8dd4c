"""Defines the arguments that several commands share, and the checks and messages that go with them."""

from argparse import ArgumentParser, ArgumentTypeError, Namespace
from pathlib import Path
from typing import TYPE_CHECKING

from emu.errors import InputError
from emu.hardware.keyboard import key_codes
from emu.host.commands import positive_number, whole_number
from emu.host.decoding import decode_text
from emu.host.quoting import tell
from emu.host.streams import open_input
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
        help="which 6502 emulator to use (default: the fastest installed, as soon as it is worth loading)",
    )


def add_seed_argument(parser: ArgumentParser, default: str = "the power-on state") -> None:
    """Add --seed, which is None unless given. `default` tells the user what happens then."""
    parser.add_argument(
        "--seed",
        type=whole_number(0, LARGEST_SEED),
        metavar="N",
        help=f"choose the random numbers, as if X=RND(-N) were typed before RUN (default: {default})",
    )


def add_draw_argument(parser: ArgumentParser) -> None:
    parser.add_argument(
        "--draw",
        type=_chosen_draw,
        action="append",
        default=[],
        metavar="N=X",
        help="have RND give X for its Nth number; may be repeated",
    )


def _chosen_draw(text: str) -> tuple[int, float]:
    from emu.peripherals.draws import random_number

    place, _, number = text.partition("=")
    if (value := random_number(number)) is None:
        raise ArgumentTypeError(f"{text!r} is not a count, = and a number from 0 up to 1, as in 3=0.25")
    return whole_number(1)(place), value


def add_limit_argument(parser: ArgumentParser) -> None:
    parser.add_argument(
        "--max-seconds",
        type=positive_number,
        default=600,
        metavar="S",
        help="with no display, stop after this many emulated seconds (default: %(default)s)",
    )


def add_jobs_argument(parser: ArgumentParser) -> None:
    """Add --jobs, which is None unless given, for `ordered_map`."""
    parser.add_argument(
        "--jobs",
        type=whole_number(1),
        metavar="N",
        help="how many processes to use (default: one for each core)",
    )


def add_colour_argument(parser: ArgumentParser) -> None:
    parser.add_argument(
        "--colour",
        "--color",
        choices=tuple(PALETTES),
        default=FULL_COLOUR,
        help="use a colour display, or a white, green or amber one (default: %(default)s)",
    )


def add_picture_arguments(parser: ArgumentParser) -> None:
    """Add --screenshot and --gif. They need --colour too, alone or among the display arguments."""
    parser.add_argument(
        "--screenshot", type=Path, metavar="F.png", help="save a picture of the screen at the end"
    )
    parser.add_argument("--gif", type=Path, metavar="F.gif", help="save the whole run as an animation")


def add_display_arguments(parser: ArgumentParser) -> None:
    """Add everything that `display_options` reads, including the colour and picture arguments."""
    parser.add_argument("--terminal", action="store_true", help="show the screen in this terminal")
    parser.add_argument("--inspect", action="store_true", help="open the inspector beside the screen")
    parser.add_argument("--fullscreen", action="store_true", help="fill the display")
    parser.add_argument(
        "--turbo", action="store_true", help="run as fast as possible, not at the Apple's speed"
    )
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


def read_keys(path: Path) -> str:
    """Read a file of scripted keys, saved in any way that a listing may be. "-" means standard input."""
    from emu.listing.apple_text import read_apple_text
    from emu.listing.decoding import plain_characters

    with open_input(path) as file:
        data = file.read(LARGEST_SCRIPT + 1)
    if len(data) > LARGEST_SCRIPT:
        raise InputError(f"{path} holds over 1 MB of keys, which is the limit")
    keys = plain_characters(read_apple_text(data) or decode_text(data))
    lines = keys.splitlines()
    for number, line in enumerate(lines, 1):
        try:
            key_codes(line)
        except InputError as error:
            raise InputError(f"{path}, line {number}: {error}") from None
    if spaced := next(
        (number for number, line in enumerate(lines, 1) if line.strip() and line[-1] == " "), 0
    ):
        tell("applesoft", f"{path}, line {spaced}: it ends with a space, which is typed too")
    return keys


def print_notes(machine: Machine, program: str = "applesoft") -> None:
    """Pass on the machine's messages for the user."""
    for note in machine.take_notes():
        tell(program, note)
