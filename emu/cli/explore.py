"""Find a small set of scripts, each a seed and some keys, that exercise a listing.

    applesoft explore game.bas -o scripts.json

It shows the listing with what was not reached, and each run-time error with the keys that cause it. The same
listing and effort give the same scripts on any computer. `applesoft compare --scripts` runs a port on them.

Effort is counted in work, not time, and the search stops early when little is left to find. On a ROM, the
same effort does a tenth of the work. Lines that hold only REM or DATA are not counted.

The file of scripts is JSON:
  version    1
  lines      the lines that hold code
  reached    those that the scripts reach
  one_sided  those with an IF or ON that did not go every way
  errors     each has line, message, seed and keys
  scripts    each has seed, keys, stop (limit, if it was still running) and absurd; odd_at and absurd_at are
             where in the keys the first unlikely and the first absurd answer start. Only keys is required
"""

from argparse import ArgumentParser, Namespace
from pathlib import Path

from emu.cli import options
from emu.cli.listings import add_listing_argument, add_lower_case_argument, load, show
from emu.disk import is_disk
from emu.host.commands import whole_number
from emu.host.files import check_outputs, write_whole
from emu.porting.explore.report import report
from emu.porting.explore.search import DEFAULT_EFFORT, explore
from emu.porting.script import RunError
from emu.porting.subject import Subject
from emu.scans import check

_GREATEST_EFFORT = 1000
_ABOUT_EFFORT = f"how long to explore at most, in units of about a second (default: {DEFAULT_EFFORT})"


def add_arguments(parser: ArgumentParser) -> None:
    add_subject_arguments(parser)
    parser.add_argument("-o", "--output", type=Path, metavar="SCRIPTS", help="write the scripts to this file")
    parser.add_argument("--json", action="store_true", help="print what -o would write, and not the listing")


def add_subject_arguments(parser: ArgumentParser, about_effort: str = _ABOUT_EFFORT) -> None:
    """Add --effort, and every argument that `subject_of` reads."""
    add_listing_argument(parser)
    parser.add_argument(
        "--effort",
        type=whole_number(1, _GREATEST_EFFORT),
        metavar="N",
        help=about_effort,
    )
    parser.add_argument(
        "--disk",
        type=Path,
        action="append",
        default=[],
        metavar="PATH",
        help="start DOS with this disk image or folder, which each script finds unchanged",
    )
    add_lower_case_argument(parser)
    options.add_limit_argument(parser)
    options.add_engine_arguments(parser)


def subject_of(args: Namespace) -> Subject:
    listing = load(args.file, args.lower_case, name=args.name)
    disks = (args.file, *args.disk) if is_disk(args.file) else tuple(args.disk)
    return Subject(listing, args.rom, args.cpu, args.lower_case, args.max_seconds, disks)


def inputs_of(args: Namespace) -> list[Path | None]:
    return [args.file, args.rom, *args.disk]


def mendable_lines(subject: Subject, errors: list[RunError]) -> list[int]:
    """List the lines of those errors that `applesoft repair` would change."""
    repaired = {finding.line for finding in check(subject.listing) if finding.repair} if errors else set()
    return sorted(repaired.intersection(error.line for error in errors))


def run(args: Namespace) -> int:
    check_outputs([args.output], inputs_of(args))
    subject = subject_of(args)
    found = explore(subject, args.effort or DEFAULT_EFFORT)
    if args.output:
        write_whole(args.output, found.to_json().encode())
    show(found.to_json() if args.json else report(subject, found, mendable_lines(subject, found.errors)))
    return 0
