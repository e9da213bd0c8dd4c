"""Time four programs and a game of Undercut on each engine, check their output, and print the ratios.

Times are processor time. Exits 1 if any run gives the wrong output. With a ROM it takes some minutes,
nearly all of them on py65; --cpu fast leaves that out.
"""

import os
import platform
import shutil
import sys
from argparse import ArgumentParser, Namespace, RawDescriptionHelpFormatter
from importlib.util import find_spec
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks import workloads
from benchmarks.measuring import Meter, WrongOutputError
from benchmarks.sections import SECTIONS, Bench
from emu import InputError, Machine
from emu.host.commands import BAD_INPUT, INTERRUPTED, whole_number
from emu.host.parallel import core_count
from emu.host.progress import Progress
from emu.rom import read_rom


def main(arguments: list[str] | None = None) -> int:
    args = _parser().parse_args(arguments)
    try:
        with TemporaryDirectory() as scratch, Progress("runs") as progress:
            bench = _prepare(args, Meter(Path(scratch), args.repeats, progress))
            machine = f"{core_count()}-core {platform.machine()} {platform.system()}"
            print(f"{machine}, Python {platform.python_version()}", flush=True)
            for name in args.only or SECTIONS:
                text = SECTIONS[name](bench)
                progress.clear()
                print(f"\n{text}", flush=True)
    except (InputError, WrongOutputError) as error:
        print(f"benchmarks: {error}", file=sys.stderr)
        return BAD_INPUT if isinstance(error, InputError) else 1
    except KeyboardInterrupt:
        return INTERRUPTED
    return 0


def _parser() -> ArgumentParser:
    parser = ArgumentParser(
        "python -m benchmarks", description=__doc__, formatter_class=RawDescriptionHelpFormatter
    )
    add = parser.add_argument
    add(
        "--rom",
        type=Path,
        default=os.environ.get("APPLE2_ROM") or None,
        help="(default: $APPLE2_ROM, if set)",
    )
    add("--cpu", choices=["py65", "fast"], help="run the ROM on this core alone (default: all installed)")
    add("--bobbin", metavar="PATH", help="bobbin's executable, to run with the same ROM")
    add("--against", type=Path, metavar="FOLDER", help="another checkout, to time side by side with this one")
    add("--only", nargs="+", choices=list(SECTIONS), help="the sections to measure (default: all)")
    add(
        "--repeats", type=whole_number(1), default=5, metavar="N", help="take the best of N runs (default: 5)"
    )
    return parser


def _prepare(args: Namespace, meter: Meter) -> Bench:
    """Refuse what is wrong before any long work, and fill the caches."""
    if not hasattr(os, "wait4"):
        raise InputError("timing a whole process needs Linux or macOS")
    if not Path(workloads.APPLESOFT).exists():
        raise InputError(f"there is no {workloads.APPLESOFT}; install the project first: pip install -e .")
    if not args.rom and (args.bobbin or args.cpu):
        raise InputError("--bobbin and --cpu need an Apple ][+ ROM; give its path with --rom")
    bobbin = args.bobbin and shutil.which(args.bobbin)
    if args.bobbin and not bobbin:
        raise InputError(f"{args.bobbin} is not an executable; --bobbin needs the one that its build makes")
    if args.against and not (args.against / "emu").is_dir():
        raise InputError(f"{args.against} is not a checkout of this project")
    rom, cpus = None, []
    if args.rom:
        Machine(args.rom, args.cpu)
        rom = meter.scratch / "apple2plus.rom"  # the one form that bobbin reads
        rom.write_bytes(read_rom(args.rom)[0])
        cpus = [args.cpu] if args.cpu else ["py65", "fast"] if find_spec("numba") else ["py65"]
    peer = workloads.Bobbin(bobbin, rom, meter.scratch) if bobbin and rom else None
    bench = Bench(meter, rom, cpus, peer, args.against)
    for options in bench.engines.values():
        meter.once(workloads.long_run(meter.scratch, 1).job(options))
    return bench
