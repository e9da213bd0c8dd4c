"""The arguments that `play`, `replay` and `verify` share."""

from argparse import ArgumentParser, ArgumentTypeError, Namespace, _ActionsContainer
from pathlib import Path

from emu import InputError
from emu.cli.options import add_engine_arguments
from emu.hardware import key_codes
from pyundercut.prices.settings import Settings


def add_listing_arguments(parser: ArgumentParser) -> None:
    parser.add_argument(
        "--variant",
        action="store_true",
        help="use the Prices' other version, which looks at your last two picks",
    )
    parser.add_argument("--listing", type=Path, metavar="FILE", help="use your edited copy of the listing")
    parser.add_argument(
        "--no-intro", action="store_true", help="leave out the title, which is lines 1 to 4 and 10000"
    )
    add_engine_arguments(parser)


def listing_settings(args: Namespace) -> Settings:
    return Settings(args.listing, args.variant, not args.no_intro, args.rom, args.cpu)


def add_key_arguments(group: _ActionsContainer) -> None:
    """Add the two ways to give `args.keys` to a group that allows only one."""
    group.add_argument(
        "--moves",
        dest="keys",
        type=_digits,
        metavar="DIGITS",
        help="your picks, each from 1 to 5, as in 3541",
    )
    group.add_argument(
        "--keys",
        type=_escaped_keys,
        metavar="TEXT",
        help=r"any keys, in place of --moves; write \r for Return and \x1b for Esc",
    )


def _digits(text: str) -> str:
    for character in text:
        if character not in "0123456789":
            raise ArgumentTypeError(f"{character!r} is not a digit; write the picks together, as in 3541")
    return text


def _escaped_keys(text: str) -> str:
    """Decode escapes. The ][+ has no backslash key, so a backslash always starts one."""
    try:
        key_codes(text)
        return key_codes(text.encode().decode("unicode_escape")).decode()
    except UnicodeDecodeError:
        raise ArgumentTypeError(r"a backslash must start an escape, such as \r or \x1b") from None
    except InputError as error:
        raise ArgumentTypeError(str(error)) from None
