"""Play Undercut against the Prices' program, in a window or the terminal. Ctrl-O shows the menu.

A match that you leave unfinished goes on next time, unless you give --seed. When you leave, it prints the
score of every game that you played, and a command that replays each.
"""

from argparse import ArgumentParser, Namespace
from contextlib import suppress
from functools import partial
from itertools import chain

from emu.cli.options import add_display_arguments, add_seed_argument, display_options
from emu.host import check_outputs
from emu.host.commands import whole_number
from emu.session import FrontEnd, Session
from emu.ui import Options, open_display, show_session
from pyundercut.cli.duel import print_fights, show_duel
from pyundercut.cli.listing_options import add_listing_arguments
from pyundercut.cli.opponent import add_opponent_arguments, match_terms
from pyundercut.duel.sitting import Sitting
from pyundercut.games import UNDERCUT
from pyundercut.match.matches import Match, PythonMatch
from pyundercut.match.report import report
from pyundercut.match.wrapper import MatchWrapper
from pyundercut.players import player_files


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument(
        "--rounds",
        type=whole_number(1, UNDERCUT.rounds),
        default=UNDERCUT.rounds,
        metavar="N",
        help="end the match after so many rounds (default: %(default)s)",
    )
    add_seed_argument(parser, default="a fresh one")
    add_listing_arguments(parser)
    add_opponent_arguments(parser)
    add_display_arguments(parser)
    parser.add_argument(
        "--projector", action="store_true", help="show the game and the program's mind, large"
    )


def run(args: Namespace) -> int:
    check_outputs([args.screenshot, args.gif], chain([args.listing, args.rom], player_files(args.opponent)))
    terms = match_terms(args)._replace(rounds=args.rounds)
    options = display_options(args)._replace(projector=args.projector)
    matches: list[Match] = []
    duels = Sitting()

    def begin(front_end: FrontEnd) -> Session:
        nonlocal matches
        game = MatchWrapper(terms, args.seed, options, front_end)
        game.offer_errand("Duel with the astronomers", "A", partial(_duel, duels, options))
        matches = game.matches
        if args.seed is None:
            game.go_on_from_last_time()
        return game.session

    try:
        show_session(begin, options)
    except BaseException:  # games that were played are reported however the sitting ends
        if any(match.picks for match in matches):
            with suppress(OSError):  # the terminal may be gone
                print(report(matches), flush=True)
        raise
    print(report(matches))
    print_fights(duels)
    for match in matches:
        if isinstance(match, PythonMatch) and match.failure:
            raise match.failure
    return 0


def _duel(duels: Sitting, options: Options) -> None:
    duels.finished, duels.fight = False, None
    show_duel(duels, not options.terminal and open_display(), options.fullscreen, options.mute)
