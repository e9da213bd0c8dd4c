"""Write a listing as a Python program, with loops and functions in place of its GOTOs.

    applesoft translate game.bas -o game.py

The port is one file that needs only Python. What cannot be translated, such as graphics, machine code or an
unknown POKE, is listed, and becomes a call that stops the port. The exit status is then 1; it is 0 if all was
translated, and 2 for a bad file. Ruff lays the port out, with the settings of the folder that it goes in.

A file of names has one on each row:

    S1 = your_score
    P$() = players
    FN R = roll
    1100 = choose_a_move    # the subroutine at that line
"""

import subprocess
import sys
from argparse import ArgumentParser, Namespace
from collections.abc import Iterator
from pathlib import Path

from emu.cli.listings import add_listing_argument, add_lower_case_argument, load, show
from emu.disk import is_disk
from emu.host.files import check_outputs, write_whole
from emu.host.quoting import shell_command, tell
from emu.listing.program import naming
from emu.porting.translate import Translation, translate
from emu.porting.translate.names import read_names


def add_arguments(parser: ArgumentParser) -> None:
    add_listing_argument(parser)
    add = parser.add_argument
    add("-o", "--output", type=Path, metavar="PORT.py", help="the file to write (default: print it)")
    add("--exact-numbers", action="store_true", help="use Applesoft's arithmetic, from emu.porting")
    add("--names", type=Path, metavar="F", help="take the names of variables and subroutines from this file")
    add_lower_case_argument(parser)


def run(args: Namespace) -> int:
    check_outputs([args.output], [args.file, args.names])
    listing = load(args.file, args.lower_case, name=args.name)
    given = read_names(args.names) if args.names else {}
    translation = translate(listing, args.name or args.file.name, args.exact_numbers, given)
    text = formatted(translation.text, args.output)
    if args.output:
        write_whole(args.output, text.encode())
    else:
        show(text)
    for remark in _remarks(translation, args):
        tell("applesoft", remark)
    return int(bool(translation.untranslated))


def formatted(text: str, path: Path | None) -> str:
    """Have ruff make its safe corrections, and lay the port out."""
    place = f"--stdin-filename={Path(path).absolute().with_suffix('.py')}" if path else "--isolated"
    for job in (["check", "--fix-only"], ["format"]):
        command = [sys.executable, "-m", "ruff", *job, "--no-cache", "--no-force-exclude", place, "-"]
        done = subprocess.run(command, input=text, capture_output=True, encoding="utf-8")
        if done.returncode:
            tell("applesoft", f"the port is not laid out, since ruff failed: {' '.join(done.stderr.split())}")
            break
        text = done.stdout
    return text


def _remarks(translation: Translation, args: Namespace) -> Iterator[str]:
    file = [args.file, *["--file", args.name] * bool(args.name), *["--lower-case"] * args.lower_case]
    yield from (
        f"{args.names} names {each}, which the listing does not have" for each in translation.strangers
    )
    if translation.dead:
        yield f"left out {naming('line', translation.dead, len(translation.dead))}, which can never run"
    yield from (f"line {line} was not translated: {what}" for line, what in translation.untranslated)
    if translation.mistakes:
        check = shell_command(["applesoft", "check", *file])
        yield f"the port fails where the Apple would, in {naming('line', translation.mistakes)}; try: {check}"
    if translation.doubtful:
        lines = naming("line", translation.doubtful, len(translation.doubtful))
        yield f"doubles may change the output of {lines}; with --exact-numbers they cannot"
    disk = ["--disk", "."] * (translation.uses_the_disk and not is_disk(args.file))
    prove = shell_command(["applesoft", "prove", *file, *disk, "--", "python", args.output or "PORT.py"])
    yield f"to prove the port: {prove}"
