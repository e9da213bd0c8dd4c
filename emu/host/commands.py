"""Runs one subcommand of a command line, and imports no other, so that start-up stays short.

A subcommand is a module with `add_arguments(parser)` and `run(args) -> int`. Its docstring is its help.
"""

import argparse
import gc
import os
import sys
from collections.abc import Callable, Mapping, Sequence
from importlib import import_module
from pathlib import Path
from typing import NamedTuple

from emu.errors import InputError

BAD_INPUT = 2
INTERRUPTED = 130
PIPE_CLOSED = 141


class CommandLine(NamedTuple):
    program: str
    description: str
    package: str
    summaries: Mapping[str, str]  # by subcommand, which is also the name of its module
    default: str
    for_a_file: str = ""  # the command to suggest to someone who gives only a file

    def main(self, arguments: Sequence[str] | None) -> int:
        words = list(sys.argv[1:] if arguments is None else arguments)
        if not words or (words[0].startswith("-") and words[0] not in ("-h", "--help", "--version")):
            words.insert(0, self.default)
        if words[0] not in self.summaries:
            if self.for_a_file and Path(words[0]).is_file():
                return self._refuse(
                    f"a command must come first; try: {self.program} {self.for_a_file} {words[0]}"
                )
            self._overview().parse_args(words)  # prints the help, the version or the mistake, and exits
        gc.disable()  # importing makes many objects and no garbage
        module = import_module(f"{self.package}.{words[0]}")
        parser = argparse.ArgumentParser(
            f"{self.program} {words[0]}",
            description=module.__doc__,
            formatter_class=argparse.RawDescriptionHelpFormatter,
        )
        module.add_arguments(parser)
        gc.freeze()
        gc.enable()
        args, strays = parser.parse_known_args(words[1:])
        if strays:  # perhaps only a list that an option has interrupted
            args = parser.parse_args(words[1:]) if "--" in words else parser.parse_intermixed_args(words[1:])
        try:
            status: int = module.run(args)
            if sys.stdout:  # None if it was closed
                sys.stdout.flush()
        except BrokenPipeError:
            # Python flushes stdout once more as it exits, and would complain.
            os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
            return PIPE_CLOSED
        except InputError as error:
            return self._refuse(str(error))
        except OSError as error:
            return self._refuse(f"{error.filename}: {error.strerror}" if error.filename else str(error))
        except KeyboardInterrupt:
            return INTERRUPTED
        return status

    def _refuse(self, reason: str) -> int:
        print(f"{self.program}: {reason}", file=sys.stderr)
        return BAD_INPUT

    def _overview(self) -> argparse.ArgumentParser:
        from importlib.metadata import version

        parser = argparse.ArgumentParser(
            self.program,
            description=self.description,
            epilog=f"With no command, '{self.default}' is meant. Each command has its own --help.",
        )
        parser.add_argument("--version", action="version", version=f"%(prog)s {version('undercut')}")
        commands = parser.add_subparsers(title="commands", metavar="COMMAND", required=True)
        for name, summary in self.summaries.items():
            commands.add_parser(name, help=summary)
        return parser


def whole_number(lowest: int, highest: int | None = None) -> Callable[[str], int]:
    """Make an argparse type that accepts a whole number in a range."""
    wanted = f"of {lowest} or more" if highest is None else f"from {lowest} to {highest}"

    def convert(text: str) -> int:
        try:
            number = int(text)
        except ValueError:
            number = lowest - 1
        if number < lowest or (highest is not None and number > highest):
            raise argparse.ArgumentTypeError(f"{text!r} is not a whole number {wanted}")
        return number

    return convert


def positive_number(text: str) -> float:
    """Read an argument that must be a finite number above zero."""
    try:
        number = float(text)
    except ValueError:
        number = 0.0
    if not 0 < number < float("inf"):
        raise argparse.ArgumentTypeError(f"{text!r} is not a number above 0")
    return number
