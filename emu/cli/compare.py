"""Give a listing and a port of it, in any language, the same keys, and report how their outputs differ.

    applesoft compare game.bas --explore --share-rnd -- python game.py

A difference is a crash, a value (another number), flow (another message, question or ending) or wording.
Spacing, case and echoed input do not count. The port reads the keys on standard input. It finds the seed in
the variable APPLESOFT_SEED, and that seed's random numbers in the file that APPLESOFT_RND names.

With --keys, the port gets the keys as written, and the Apple gets them in capitals. The last line needs no
newline, and a key for GET has none after it.

The exit status is 0 for "same", 1 for "different" or "unproved", and 2 for a bad file or a port that cannot
be started.

--json prints verdict, lines, reached, differences, doubts, gaps, errors, unread and notes. Each difference
has kind, line, listing, port, seed, keys, absurd, reason and cause. It also has follows, if it was only seen
after another bug; draws, if the two drew different counts of random numbers; and chosen, if it needs --draw.
"""

import json
import os
from argparse import ArgumentParser, Namespace, _MutuallyExclusiveGroup
from pathlib import Path

from emu.cli import options
from emu.cli.explore import add_subject_arguments, inputs_of, mendable_lines, subject_of
from emu.cli.listings import show
from emu.errors import InputError
from emu.host.commands import positive_number
from emu.host.files import check_outputs
from emu.host.quoting import tell
from emu.porting.compare.accepted import add_accepted, read_accepted
from emu.porting.compare.comparison import compare
from emu.porting.compare.concluding import conclude
from emu.porting.compare.report import report
from emu.porting.compare.verdict import Tolerance
from emu.porting.explore.search import DEFAULT_EFFORT, explore
from emu.porting.port import TIMEOUT, Port
from emu.porting.script import Script, read_scripts
from emu.porting.subject import Subject
from emu.text import counted


def add_arguments(parser: ArgumentParser) -> None:
    add_subject_arguments(parser)
    source = add_port_arguments(parser, "one script's keys; a newline is Return")
    source.add_argument("--explore", action="store_true", help="find the scripts, as applesoft explore does")
    source.add_argument("--scripts", type=Path, metavar="SCRIPTS", help="the scripts that explore -o wrote")
    add = parser.add_argument
    add("--skip-absurd", action="store_true", help="end each of those scripts before any absurd answer")
    add("--share-rnd", action="store_true", help="have the port draw the listing's random numbers")
    add("--accepted", type=Path, metavar="F", help="a file of differences in wording that do not count")
    add("--accept-wording", action="store_true", help="first add to that file the wording that is found")
    add("--tolerance", type=positive_number, default=0, metavar="X", help="let numbers be out by this share")
    add("--exact", action="store_true", help="let spacing, case and echoed input count")


def add_port_arguments(parser: ArgumentParser, about_keys: str) -> _MutuallyExclusiveGroup:
    """Add the port's command and what `one_script` reads. Return the group of ways to give the keys."""
    parser.usage = "%(prog)s FILE [options] -- COMMAND..."
    add = parser.add_argument
    add("command", nargs="+", metavar="COMMAND", help="what runs the port, after --")
    add("--json", action="store_true", help="print the verdict as JSON")
    about_time = "seconds that the port may take on one script (default: %(default)g)"
    add("--timeout", type=positive_number, default=TIMEOUT, metavar="S", help=about_time)
    options.add_jobs_argument(parser)
    options.add_seed_argument(parser)
    options.add_draw_argument(parser)
    source = parser.add_mutually_exclusive_group()
    source.add_argument("--keys", metavar="TEXT", help=about_keys)
    source.add_argument("--keys-file", type=Path, metavar="F", help="the same from a file; - is stdin")
    return source


def one_script(args: Namespace) -> Script:
    keys = options.read_keys(args.keys_file) if args.keys_file else args.keys or ""
    return Script(keys, args.seed, chosen=tuple(sorted(dict(args.draw).items())))


def files_in(command: list[str]) -> list[Path]:
    return [path for path in map(Path, command) if os.path.isfile(path)]  # noqa: PTH113 (never raises)


def run(args: Namespace) -> int:
    _check(args)
    is_new = args.accept_wording and not args.accepted.exists()
    accepted = read_accepted(args.accepted) if args.accepted and not is_new else []
    subject = subject_of(args)
    port = Port(tuple(args.command), args.timeout, args.share_rnd, disks=subject.disks)
    comparison = compare(subject, port, _scripts(args, subject), args.jobs, Tolerance(args.tolerance))
    if args.accept_wording and ((new := comparison.new_wording(accepted)) or is_new):
        add_accepted(args.accepted, new)
        accepted += new
        tell(
            "applesoft",
            f"added {counted(len(new), 'wording')} to {args.accepted}; read it before you commit it",
        )
    verdict = conclude(comparison, accepted, args.exact, args.jobs)
    verdict = verdict._replace(mendable=mendable_lines(subject, verdict.errors))
    show(json.dumps(verdict.for_json()) + "\n" if args.json else report(verdict, subject.source))
    return int(verdict.word != "same")


def _check(args: Namespace) -> None:
    if (args.seed is not None or args.draw) and (args.explore or args.scripts):
        option = "--draw" if args.draw else "--seed"
        raise InputError(f"{option} goes with --keys or --keys-file; each explored script has its own")
    if args.effort and not args.explore:
        raise InputError("--effort goes with --explore")
    if args.exact and args.accepted:
        raise InputError("--exact lets no wording pass, so it cannot go with --accepted")
    if args.accept_wording:
        if not args.accepted:
            raise InputError("--accept-wording needs --accepted F, the file to add the wording to")
        check_outputs(
            [args.accepted], [*inputs_of(args), args.scripts, args.keys_file, *files_in(args.command)]
        )


def _scripts(args: Namespace, subject: Subject) -> list[Script]:
    if not (args.explore or args.scripts):
        return [one_script(args)]
    effort = args.effort or DEFAULT_EFFORT
    scripts = explore(subject, effort).scripts if args.explore else read_scripts(args.scripts)
    return [it._replace(keys=it.keys[: it.absurd_at]) for it in scripts] if args.skip_absurd else scripts
