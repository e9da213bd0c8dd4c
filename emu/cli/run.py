"""Load a listing and run it: in a window, in the terminal, or with no display at all.

With no display, the exit status is 0 if the program ends, 1 if it stops with an error, 2 for a bad
file or option, and 3 if it breaks, wants a key that the script lacks, or reaches the limit.
"""

from argparse import ArgumentParser, Namespace
from pathlib import Path

from emu.cli import options
from emu.cli.headless import Headless
from emu.cli.machines import add_machine_arguments, make_machine
from emu.errors import InputError
from emu.host.files import write_whole
from emu.machine import Machine


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("file", type=Path, metavar="FILE", help="a listing, as text or tokenized")
    add_machine_arguments(parser)
    options.add_seed_argument(parser)
    script = parser.add_mutually_exclusive_group()
    script.add_argument("--keys", default="", metavar="TEXT", help="scripted keys; a newline is Return")
    script.add_argument("--keys-file", type=Path, metavar="F", help="scripted keys from a file; - is stdin")
    parser.add_argument("--headless", action="store_true", help="no display and no pacing; print the output")
    parser.add_argument("--json", action="store_true", help="headless; print stop, output, screen and cycles")
    options.add_limit_argument(parser)
    parser.add_argument("--dump-ram", type=Path, metavar="F", help="write the 49,152 bytes of RAM at the end")
    options.add_display_arguments(parser)


def run(args: Namespace) -> int:
    headless = args.headless or args.json
    if headless and args.terminal:
        raise InputError("--terminal cannot go with --headless or --json")
    options.check_outputs(
        [args.dump_ram, args.screenshot, args.gif, args.printer], [args.file, args.keys_file, args.rom]
    )
    keys = options.read_keys(args.keys_file) if args.keys_file else args.keys
    machine = make_machine(args)
    machine.load(args.file)
    options.print_notes(machine)
    machine.start(args.seed)
    machine.type(keys)
    status = _run_headless(machine, args) if headless else _show(machine, args)
    if args.dump_ram:
        write_whole(args.dump_ram, machine.ram)
    return status


def _show(machine: Machine, args: Namespace) -> int:
    from emu.ui import NoScreenError, show

    try:
        show(machine, options.display_options(args)._replace(title=args.file.name, file=args.file))
    except NoScreenError:
        if args.terminal:
            raise
        return _run_headless(machine, args)
    return 0


def _run_headless(machine: Machine, args: Namespace) -> int:
    headless = Headless(machine, args, quiet=args.json)
    output = []
    for result in headless.run():
        if args.json:
            output.append(result.output)
    status = headless.finish(result.stop)
    if args.json:
        import json

        report = {"stop": result.stop, "output": "".join(output), "screen": result.screen}
        print(json.dumps({**report, "cycles": result.cycles}))
    return status
