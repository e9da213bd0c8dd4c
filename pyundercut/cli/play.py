"""Play Undercut against the Prices' program, in a window or the terminal. F1 shows the rules and the keys.

On leaving, it prints the score and the commands that replay the game and check the port against it.
"""

import random
from argparse import ArgumentParser, Namespace
from collections.abc import Sequence

from emu import InputError, Machine
from emu.cli.options import (
    add_display_arguments,
    add_seed_argument,
    check_outputs,
    display_options,
    print_notes,
)
from emu.listing import Listing
from emu.ui import Options, show
from pyundercut.cli.listing_options import add_listing_arguments, listing_settings
from pyundercut.cli.opponent import add_opponent_arguments, has_python_opponent, python_opponent
from pyundercut.prices.listing import ListingError, ListingPlayer, Number, read_picks, read_scores, start_game
from pyundercut.prices.mind import Mind
from pyundercut.prices.screen import ScreenGame
from pyundercut.prices.settings import Settings

RULES = """\
The rules of Undercut
In each round you and the computer both
pick a number from 1 to 5. It has picked
before you press your key.

Each scores the number picked, unless
the two are one apart. Then the lower
undercuts: it scores the sum of both,
and the higher scores nothing.

  You  Computer    You get  It gets
   5      2           5        2
   3      4           7        0
   5      4           0        9

Score#1 is yours and score#2 is its.
The higher after 200 rounds wins.

It is watching for your habits."""

FRESH_SEEDS = range(1, 1_000_000)  # short enough to read out to a class
_SECONDS_TO_FINISH_A_ROUND = 2


def add_arguments(parser: ArgumentParser) -> None:
    add_seed_argument(parser, default="a fresh one")
    add_listing_arguments(parser)
    add_opponent_arguments(parser)
    add_display_arguments(parser)


def run(args: Namespace) -> int:
    check_outputs([args.screenshot, args.gif], [args.listing, args.rom])
    seed = random.choice(FRESH_SEEDS) if args.seed is None else args.seed
    against = " against the port" if args.port else f" against {args.opponent}" if args.opponent else ""
    options = display_options(args)._replace(title=f"Undercut{against}, seed {seed}", pages=[RULES])
    if has_python_opponent(args):
        _play_python(args, seed, options)
    else:
        _play_listing(listing_settings(args), seed, options)
    return 0


class _PythonGame:
    """A Python player's game, as a program for the front ends. RESET starts it again.

    A player that fails ends the game, and the front end shows why at every key.
    """

    def __init__(self, args: Namespace, seed: int) -> None:
        self._args, self._seed = args, seed
        self.failure: InputError | None = None
        self.reset()

    @property
    def text_page(self) -> bytes:
        return self.game.text_page

    def press(self, key: str) -> None:
        if self.failure:
            raise self.failure
        try:
            self.game.press(key)
        except InputError as failure:
            self.failure = failure
            raise
        if self.game.over:
            self.game.print(21, 7, "GAME OVER. F12 PLAYS AGAIN.")

    def reset(self) -> None:
        self.game = ScreenGame(python_opponent(self._args, self._seed))
        self.failure = None


def _play_python(args: Namespace, seed: int, options: Options) -> None:
    program = _PythonGame(args, seed)
    show(program, options)
    game, settings = program.game, listing_settings(args)
    print(_standing(len(game.picks), game.scores))
    if program.failure:
        raise program.failure
    if moves := _moves(game.picks):
        player = ["--port"] if args.port else ["--opponent", args.opponent]
        print(f"To replay the game:\n  {settings.command('replay', seed, moves, player)}")
        if args.port:
            print(f"To check the port against the listing:\n  {settings.command('verify', seed, moves)}")


def _play_listing(settings: Settings, seed: int, options: Options) -> None:
    listing = settings.read_listing()
    machine = Machine(settings.rom, settings.cpu)
    start_game(machine, listing, seed)
    print_notes(machine, "undercut")
    show(machine, options._replace(panel=Mind(machine).panel))
    machine.bus.keyboard.script = b""  # keys typed ahead must not begin another round
    machine.run(_SECONDS_TO_FINISH_A_ROUND)
    print_notes(machine, "undercut")
    try:
        picks = read_picks(machine)
    except ListingError:  # it was left at the title, before line 10 made the arrays
        picks = []
    scores = read_scores(machine)
    print(_standing(len(picks), scores))
    if not picks:
        return
    if _replays(listing, seed, picks):
        print(f"To replay the game:\n  {settings.command('replay', seed, _moves(picks))}")
        print(f"To check the port against the listing:\n  {settings.command('verify', seed, _moves(picks))}")
    else:
        print(f"Seed {seed} does not replay this game. Was the program changed, or RUN again?")


def _replays(listing: Listing, seed: int, picks: Sequence[tuple[Number, Number]]) -> bool:
    """Try the replay on the interpreter, which is quick. A listing that needs a ROM is taken on trust."""
    try:
        again = ListingPlayer(listing, seed)
        for key in _moves(picks):
            again.play(key)
    except ListingError:
        return True
    return again.picks == picks


def _moves(picks: Sequence[tuple[Number, Number]]) -> str:
    return "".join(str(human) for human, _ in picks)


def _standing(rounds: int, scores: tuple[Number, Number]) -> str:
    if not rounds:
        return "No round was played."
    return f"After round {rounds}: you {scores[0]}, the computer {scores[1]}."
