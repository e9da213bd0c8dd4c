"""Run a listing or a disk: in a window, in the terminal, or with no display at all.

A disk that is run as FILE is never changed. To save to a disk, give it as --disk.

With no display, the exit status is 0 if the program ends, 1 if it stops with an error or a write to a
--disk is not saved, 2 for a bad file or option, and 3 if it breaks, wants a key that the script lacks, or
reaches the limit.

--json prints one object:
  stop    end; error; break (STOP, or Ctrl-C at an INPUT); input (the keys ran out); or limit (--max-seconds)
  output  every character printed, including typed keys and control characters, with Return as a newline
  screen  the 24 rows of text page 1 just before the prompt comes back, without trailing spaces
  cycles  the cycles since RUN, at 1,020,484 a second; a ROM counts them, and the interpreter estimates them
"""

from argparse import ArgumentParser, Namespace
from pathlib import Path
from typing import TYPE_CHECKING

from emu.cli import options
from emu.cli.headless import Headless
from emu.cli.listings import add_listing_argument
from emu.cli.machines import add_machine_arguments, make_machine
from emu.disk import is_disk, open_disk, read_if_piped
from emu.errors import InputError
from emu.host.files import check_outputs, write_whole
from emu.host.quoting import shell_command, tell
from emu.machine import Machine

if TYPE_CHECKING:
    from emu.disk.volume import Disk


def add_arguments(parser: ArgumentParser) -> None:
    add_listing_argument(parser)
    add_machine_arguments(parser)
    options.add_seed_argument(parser)
    parser.add_argument(
        "--draws", type=Path, metavar="F", help="have RND give the numbers in this file, one a line, in turn"
    )
    options.add_draw_argument(parser)
    script = parser.add_mutually_exclusive_group()
    script.add_argument("--keys", default="", metavar="TEXT", help="scripted keys; a newline is Return")
    script.add_argument("--keys-file", type=Path, metavar="F", help="scripted keys from a file; - is stdin")
    parser.add_argument("--headless", action="store_true", help="no display and no pacing; print the output")
    parser.add_argument("--json", action="store_true", help="headless; print stop, output, screen and cycles")
    options.add_limit_argument(parser)
    parser.add_argument("--dump-ram", type=Path, metavar="F", help="write the 49,152 bytes of RAM at the end")
    parser.add_argument(
        "--keep-copy", type=Path, metavar="F", help="if FILE is a disk, write it to F as it is at the end"
    )
    options.add_display_arguments(parser)


def run(args: Namespace) -> int:
    headless = args.headless or args.json
    if headless and args.terminal:
        raise InputError("--terminal cannot go with --headless or --json")
    outputs = [args.dump_ram, args.screenshot, args.gif, args.printer, args.keep_copy]
    check_outputs(outputs, [args.file, args.keys_file, args.draws, args.rom, *args.disk])
    keys = options.read_keys(args.keys_file) if args.keys_file else args.keys
    source = read_if_piped(args.file)
    disk = _input_disk(source, args)
    machine = make_machine(args, disk)
    if args.draws or args.draw:
        from emu.peripherals.draws import read_draws

        machine.control_draws().chosen = (read_draws(args.draws) if args.draws else {}) | dict(args.draw)
    if disk:
        machine.boot(args.name, args.seed)
    else:
        machine.load(source)
        machine.start(args.seed)
    options.print_notes(machine)
    machine.type(keys)
    try:
        status = (
            _run_headless(machine, args) if headless else _show(machine, args, None if disk else args.file)
        )
    finally:
        if disk and args.keep_copy:
            disk.keep_copy(args.keep_copy)
    if disk and disk.is_unsaved:
        advice = f"to keep what it writes, add {shell_command(['--keep-copy', Path(disk.copy_name)])}"
        tell("applesoft", f"the program wrote to its disk, but {args.file} is unchanged; {advice}")
    if args.dump_ram:
        write_whole(args.dump_ram, machine.ram)
    return status


def _input_disk(source: Path | bytes, args: Namespace) -> "Disk | None":
    """Open FILE if it is a disk, so that what the program writes stays in memory."""
    if not is_disk(source):
        if args.name is not None or args.keep_copy:
            option = "--keep-copy" if args.keep_copy else "--file"
            raise InputError(f"{option} is for a disk, and {args.file} is not one")
        return None
    if any(path.exists() and path.samefile(args.file) for path in args.disk):
        raise InputError(f"{args.file} cannot be both FILE, which is never changed, and a --disk, which is")
    disk = open_disk(source, args.file.name, args.write_protect)
    if args.keep_copy:
        disk.to_bytes(args.keep_copy.name)  # to refuse a format before the run, not after it
    return disk


def _show(machine: Machine, args: Namespace, listing: Path | None) -> int:
    from emu.ui import NoScreenError, show

    try:
        show(machine, options.display_options(args)._replace(title=args.file.name, file=listing))
    except NoScreenError:
        if args.terminal:
            raise
        return _run_headless(machine, args)
    return int(machine.has_lost_work())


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
