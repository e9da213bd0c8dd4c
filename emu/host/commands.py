"""Runs one subcommand of a command line, and imports no other, so that start-up stays short.

A subcommand is a module with `add_arguments(parser)` and `run(args) -> int`. Its docstring is its help.
"""

import argparse
import atexit
import gc
import sys
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from functools import partial
from importlib import import_module
from pathlib import Path
from typing import NamedTuple, NoReturn

from emu.errors import InputError
from emu.host.endings import clean_endings
from emu.host.quoting import printable, shell_command, tell
from emu.host.streams import drop_unwritable_output, is_closed_pipe, prepare_streams

BAD_INPUT = 2
INTERRUPTED = 130
PIPE_CLOSED = 141

_OBJECTS_BETWEEN_COLLECTIONS = 50_000  # more than starting up makes, none of which is garbage
_Formatter = argparse.RawDescriptionHelpFormatter


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        super().error(printable(message))  # it quotes the user's arguments


class CommandLine(NamedTuple):
    program: str
    description: str
    package: str
    summaries: Mapping[str, str]  # by subcommand, which is also the name of its module
    default: str
    for_a_file: str = ""  # the command to suggest to someone who gives only a file

    def main(self, arguments: Sequence[str] | None) -> int:
        """Run the command. A failure that is not our own bug becomes a message and an exit status."""
        prepare_streams()
        try:
            try:
                with clean_endings():
                    return self._run(list(sys.argv[1:] if arguments is None else arguments))
            finally:
                sys.stdout.flush()
        except InputError as error:
            return self._refuse(str(error))
        except OSError as error:
            if is_closed_pipe(error):
                return PIPE_CLOSED
            reason = error.strerror or str(error)
            return self._refuse(f"{error.filename}: {reason}" if error.filename else reason)
        except KeyboardInterrupt:
            return INTERRUPTED
        finally:
            drop_unwritable_output()

    def _run(self, words: list[str]) -> int:
        if not words or (words[0].startswith("-") and words[0] not in ("-h", "--help", "--version")):
            words.insert(0, self.default)
        if words[0] not in self.summaries:
            if self.for_a_file and Path(words[0]).is_file():
                better = shell_command([self.program, self.for_a_file, Path(words[0]), *words[1:]])
                raise InputError(f"a command must come first; try: {better}")
            self._overview().parse_args(words)  # prints the help, the version or the mistake, and exits
        gc.set_threshold(_OBJECTS_BETWEEN_COLLECTIONS)
        atexit.register(gc.freeze)  # or Python would search every object for garbage as it exits
        module = import_module(f"{self.package}.{words[0]}")
        # Each argument is tried on the formatter, and one with no width would load shutil to find it.
        parser = _Parser(f"{self.program} {words[0]}", formatter_class=partial(_Formatter, width=80))
        module.add_arguments(parser)
        parser.description, parser.formatter_class = module.__doc__, _Formatter
        args, strays = parser.parse_known_args(words[1:])
        if strays:  # perhaps only a list that an option has interrupted
            args = parser.parse_args(words[1:]) if "--" in words else parser.parse_intermixed_args(words[1:])
        status: int = module.run(args)
        return status

    def _refuse(self, reason: str) -> int:
        with suppress(OSError):  # stderr may be what has failed
            tell(self.program, reason)
        return BAD_INPUT

    def _overview(self) -> argparse.ArgumentParser:
        from importlib.metadata import version

        parser = _Parser(
            self.program,
            description=self.description,
            epilog=f"With no command, it runs '{self.default}'. Each command has its own --help.",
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
