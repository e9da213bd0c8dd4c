"""Open an Apple at its ] prompt, in a window or the terminal, ready to program. F1 shows the keys.

Piped input is typed at the prompt, and what the Apple prints goes to standard output:

    echo 'PRINT 2^10' | applesoft

The exit status is then that of the last command, as for `applesoft run`.
"""

import os
import stat
import sys
from argparse import ArgumentParser, Namespace
from collections.abc import Iterator
from pathlib import Path

from emu.cli import options
from emu.cli.headless import Headless
from emu.cli.machines import add_machine_arguments, make_machine
from emu.errors import InputError
from emu.host.files import check_outputs
from emu.host.streams import text_lines
from emu.machine import Machine
from emu.session.paste import keys_for


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("file", nargs="?", type=Path, metavar="FILE", help="a listing to load but not run")
    add_machine_arguments(parser)
    parser.add_argument("--headless", action="store_true", help="no display: read lines, as from a pipe")
    options.add_limit_argument(parser)
    options.add_display_arguments(parser)


def run(args: Namespace) -> int:
    if args.headless and args.terminal:
        raise InputError("--terminal cannot go with --headless")
    check_outputs([args.screenshot, args.gif, args.printer], [args.file, args.rom, *args.disk])
    machine = make_machine(args)
    if args.file:
        machine.load(args.file)
    options.print_notes(machine)
    if args.headless or _input_is_piped():
        return _read_lines(machine, args)
    from emu.ui import NoScreenError, show

    title = args.file.name if args.file else "Applesoft"
    try:
        show(machine, options.display_options(args)._replace(title=title, file=args.file))
    except NoScreenError:
        if args.terminal:
            raise
        return _read_lines(machine, args)
    return int(machine.has_lost_work())


def _input_is_piped() -> bool:
    """Tell whether standard input is a pipe or a file. A desktop's launcher gives us the null device."""
    return not stat.S_ISCHR(os.fstat(sys.stdin.fileno()).st_mode)


def _read_lines(machine: Machine, args: Namespace) -> int:
    """Run the prompt with no display. If a person typed a program there, keep it in a file on leaving."""
    if not sys.stdin.isatty():
        return _type_standard_input(machine, args)
    from emu.session.saving import ProgramFile
    from emu.session.subjects import LiveMachine

    file = ProgramFile(LiveMachine(machine), args.file, tell=print)
    try:
        return _type_standard_input(machine, args)
    finally:
        file.rescue()


def _type_standard_input(machine: Machine, args: Namespace) -> int:
    """Type each line only when the Apple wants keys, so that another program can converse with it."""
    headless, keyboard, lines = Headless(machine, args), machine.bus.keyboard, _piped_lines(machine)
    headless.print("]")
    last_stop = "end"
    while True:
        for result in headless.run():
            if result.stop == "limit" and machine.is_polling:
                keyboard.queue(next(lines, b""))
        if result.stop == "limit":
            return headless.finish("limit")
        if result.stop != "input":
            last_stop = result.stop
        elif line := next(lines, b""):
            keyboard.queue(line)
        else:
            return headless.finish("input" if machine.is_running else last_stop)


def _piped_lines(machine: Machine) -> Iterator[bytes]:
    """Yield the keys of each line of standard input, with its Return."""
    for number, line in enumerate(text_lines(sys.stdin.buffer), 1):
        try:
            yield keys_for(line + "\n", machine.lower_case)
        except InputError as error:
            raise InputError(f"line {number} of the input: {error}") from None
