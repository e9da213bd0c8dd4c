"""Does what a lesson's steps ask for, where there is no shell and a click must do.

A front end starts a machine for `Play` and `Prompt`, and an editor for `Edit`. `Inspect` and `Printout` do
their own work.
"""

import re
from argparse import ArgumentParser
from collections.abc import Callable, Generator
from math import comb
from typing import NamedTuple

from emu.applesoft import name_key
from emu.hardware import CYCLES_PER_SECOND
from emu.listing import read_listing
from emu.session import Board
from pyundercut.games import UNDERCUT, find_game

_GLANCE = CYCLES_PER_SECOND // 10
_MOST_GLANCES = 300  # after which a busy program is left to run on at its own pace
_COPY = re.compile(r"applesoft list (\S+) > (\S+)\n# Open \2 in a text editor, at line (\d+)\.")
_EDIT = re.compile(r"applesoft list (\S+) > (\S+)\n# In a text editor, change (.+) to (.+) in \2\.\n")


class Play(NamedTuple):
    """Start a new game past its title, with the inspector open if the opponent is the listing."""

    seed: int | None  # None asks for a fresh one
    opponent: str | None
    rounds: int
    listing: str | None  # the name of the pupil's own version


class Edit(NamedTuple):
    """Open the pupil's own version of a shipped listing, at a line."""

    shipped: str
    name: str
    line: int


class Prompt(NamedTuple):
    """Switch on a new machine at its `]` prompt, with the inspector open."""


class Inspect(NamedTuple):
    """Do one of the things in `_INSPECTIONS`, such as `break 300`."""

    verb: str
    argument: str

    def apply(self, board: Board) -> None:
        """Do it, and run on until the machine pauses or wants a key."""
        board.parts()  # so that what it changes is seen to have changed
        _INSPECTIONS[self.verb](board, self.argument)
        _settle(board)


class Printed(NamedTuple):
    text: str
    leads: tuple[float, ...] = ()  # for a chart: the first player's mean lead after each round


class Printout(NamedTuple):
    """Run `undercut solve` or `undercut arena`, perhaps on an edited copy of a listing."""

    words: tuple[str, ...]  # those after `undercut`
    files: tuple[tuple[str, str], ...] = ()  # each a name and its text

    def work(self, own_version: Callable[[str], str]) -> Generator[float, None, Printed]:
        """Yield how much is done, and return the result. `own_version` gives a pupil's file by its name."""
        from pyundercut.arena import in_batches
        from pyundercut.arena.reports import as_table
        from pyundercut.players import Venue
        from pyundercut.solve import read_mix
        from pyundercut.solve.report import report

        args = _parser().parse_args(self.words)
        game = find_game(args.game)
        if args.command == "solve":
            return Printed(report(game, read_mix(game, args.against)))
        files = (name for name in args.players if name.endswith(".bas"))
        listings = {
            name: read_listing((dict(self.files).get(name) or own_version(name)).encode()) for name in files
        }
        contest = in_batches(args.players, Venue(game, listings=listings), args.games, seed=1, jobs=1)
        played = 0
        while True:
            yield played / (args.games * comb(len(args.players), 2))
            try:
                played += next(contest)
            except StopIteration as end:
                totals = end.value.tallies[0, 1].running if args.chart else ()
                return Printed(as_table(end.value), tuple(total / args.games for total in totals))


Action = Play | Prompt | Edit | Inspect | Printout


def read_command(block: str) -> Action:
    """Read a step's block of shell commands."""
    if block == "applesoft --inspect":
        return Prompt()
    if copy := _COPY.fullmatch(block):
        return Edit(copy[1], copy[2], int(copy[3]))
    files = []
    if edit := _EDIT.match(block):
        shipped, name, old, new = edit.groups()
        files.append((name, "\n".join(read_listing(shipped).typed).replace(old, new)))
    words = block.splitlines()[-1].removeprefix("undercut ").split()
    args = _parser().parse_args(words)
    if args.command == "play":
        return Play(args.seed, args.opponent, args.rounds, args.listing)
    return Printout(tuple(words), tuple(files))


def read_inspection(line: str) -> Inspect:
    verb, _, argument = line.partition(" ")
    if verb not in _INSPECTIONS:
        raise ValueError(f"a lesson's step cannot {line!r}")
    return Inspect(verb, argument)


def _parser() -> ArgumentParser:
    """Know the few options that lessons use. Any other is an error, which the tests would meet."""
    parser = ArgumentParser("undercut")
    parser.add_argument("command", choices=["play", "solve", "arena"])
    parser.add_argument("players", nargs="*")
    parser.add_argument("--inspect", "--projector", action="store_true")
    parser.add_argument("--opponent")
    parser.add_argument("--listing")
    parser.add_argument("--chart")
    parser.add_argument("--rounds", type=int, default=UNDERCUT.rounds)
    parser.add_argument("--seed", type=int)
    parser.add_argument("--games", type=int)
    parser.add_argument("--game", default=UNDERCUT.name)
    parser.add_argument("--against", default="random")
    return parser


def _settle(board: Board) -> None:
    transport = board.transport
    for _ in range(_MOST_GLANCES):
        transport.advance(_GLANCE)
        if transport.paused or transport.timeline.waiting:
            return


def _type(board: Board, keys: str) -> None:
    """Type keys. In a pause the key goes down at once, as a real one would."""
    paused = board.transport.paused
    board.transport.apply(lambda machine: machine.press(keys) if paused else machine.type(keys))


def _set_paused(board: Board, paused: bool) -> None:
    if paused != (board.transport.paused or board.transport.stepping):
        board.press("F5")


def _step(board: Board, count: str) -> None:
    for _ in range(int(count)):
        board.parts()
        board.press("F8")
        _settle(board)


def _set_breakpoint(board: Board, line: str) -> None:
    board.large = False
    board.transport.breakpoints = set() if line == "none" else {int(line)}


def _set_reveal(board: Board, state: str) -> None:
    board.reveal = state == "on"


def _choose_element(board: Board, element: str) -> None:
    """Show the bytes of an element, given as its array's name and its place in memory: `PX 207`."""
    name, place = element.split()
    board.views.choose_value((name_key(name), True), int(place))


_INSPECTIONS: dict[str, Callable[[Board, str], None]] = {
    "type": _type,
    "enter": lambda board, line: _type(board, f"{line}\n"),
    "pause": lambda board, _: _set_paused(board, True),
    "run": lambda board, _: _set_paused(board, False),
    "step": _step,
    "break": _set_breakpoint,
    "reveal": _set_reveal,
    "view": lambda board, name: board.views.show(name),
    "line": lambda board, number: board.views.choose_line(int(number)),
    "address": lambda board, address: board.views.go_to(address),
    "array": lambda board, name: board.views.choose_value((name_key(name), True), None),
    "element": _choose_element,
}
