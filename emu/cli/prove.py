"""Prove that a port, in any language, does what a listing does, or show why it does not.

    applesoft prove game.bas -- python game.py

It finds scripts that take every line and branch, gives the port the listing's random numbers, and compares
what the two print. This is evidence by testing, and the manual says what it cannot see.

The scripts go in the proof, a TOML file that you commit. The search is repeated when the listing changes.
Add your own entries to it, each with a reason:

    [[change]]       # compare with the listing as amended; a number alone deletes its line
    basic = '''
    20
    40 IF R < 1 OR R > 10 THEN 30
    '''
    reason = "the rules are always shown, and row 0 is refused"

    [[gap]]          # a line or branch that no script takes, and all that lies behind it
    line = 880
    reason = "P1 is at most 33 by then"

    [tolerance]      # relative is a share of the listing's number; absolute is an amount
    relative = 1e-6
    reason = "the port uses doubles"

    [absurd]         # what follows a word for a number, an empty line and the like may differ
    reason = "the port asks again"

The exit status is 0 for "proved", 1 for "different" or "unproved", and 2 for a bad file or a port that cannot
be started.

--json prints what compare does, but lines leaves out those that no path can reach. Each of the gaps has line,
kind (line, branch or statement), condition, and behind, which is that condition's line. It also has strength
(mutants and caught), declared and stale.
"""

import json
import secrets
from argparse import ArgumentParser, Namespace
from pathlib import Path

from emu.cli.compare import add_port_arguments, files_in, one_script
from emu.cli.explore import add_subject_arguments, inputs_of, mendable_lines, subject_of
from emu.cli.listings import show
from emu.errors import InputError
from emu.host.files import check_outputs
from emu.host.quoting import tell
from emu.porting.port import Port
from emu.porting.prove.playing import play
from emu.porting.prove.proof import proof_beside
from emu.porting.prove.proving import DEFAULT_EFFORT, MOST_EFFORT, Prover
from emu.porting.prove.report import report
from emu.text import counted

_SEEDS_FOR_PLAY = 100_000


def add_arguments(parser: ArgumentParser) -> None:
    usual = f"{DEFAULT_EFFORT} to {MOST_EFFORT}, by the listing's length"
    add_subject_arguments(parser, f"search again, in units of about two seconds at most (default: {usual})")
    add_port_arguments(parser, "run only one script, with these keys; a newline is Return")
    add = parser.add_argument
    add("--proof", type=Path, metavar="P", help="the proof's file (default: NAME.proof.toml, beside FILE)")
    add("--accept-wording", action="store_true", help="first add to the proof the wording that is found")
    add("--play", action="store_true", help="first play one game by hand, and keep it as a script")
    add("--keep", action="store_true", help="first add the script that --keys or --seed gives to the proof")


def run(args: Namespace) -> int:
    script, subject = one_script(args), subject_of(args)
    is_one = bool(args.keys is not None or args.keys_file or args.seed is not None or args.draw)
    is_replay = is_one and not (args.keep or args.play)
    if args.keep and not (is_one or args.play):
        raise InputError("--keep needs a script: give --keys, --keys-file or --seed")
    if is_replay and (args.effort or args.accept_wording):
        raise InputError(
            "--effort and --accept-wording are for all the scripts; to add this one to them, add --keep"
        )
    if not (args.proof or args.file.is_file()):
        raise InputError(f"no proof can lie beside {args.file}; name one with --proof")
    path = args.proof or proof_beside(args.file, args.name)
    port = Port(tuple(args.command), args.timeout, share_rnd=True, disks=subject.disks)
    prover = Prover(subject, port, path, args.jobs)
    if prover.needs_a_search or args.effort or args.accept_wording or args.keep or args.play:
        check_outputs(
            [] if is_replay else [path], [*inputs_of(args), args.keys_file, *files_in(args.command)]
        )
    if args.play:
        seed = secrets.randbelow(_SEEDS_FOR_PLAY) if args.seed is None else args.seed
        tell("applesoft", "press Return after each answer or key; to stop early, press Ctrl-C")
        script = play(prover.subject, script._replace(seed=seed))
    if args.play or args.keep:
        prover.keep({script: "by hand"})
    outcome = prover.replay(script) if is_replay else prover.prove(args.effort, args.accept_wording)
    if prover.accepted:
        tell(
            "applesoft",
            f"added {counted(prover.accepted, 'wording')} to {path}; read it before you commit it",
        )
    verdict = outcome.verdict._replace(mendable=mendable_lines(prover.subject, outcome.verdict.errors))
    outcome = outcome._replace(verdict=verdict)
    show(json.dumps(outcome.for_json()) + "\n" if args.json else report(outcome, prover.subject.source, path))
    return int(outcome.word != "proved")
