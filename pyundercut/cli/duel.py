"""Fight five astronomers at rock-paper-scissors, in Yi Shu-Xu's game.

Hold Space or the mouse button. Letting go shows the astronomer's hand; answer at
once with 1, 2 or 3 (or R, P, S, the arrows or a click). A late answer loses the round.
Esc goes back, Ctrl-Q leaves, F11 fills the screen and M turns the sound off or on.

In a terminal, one press of Space shows his hand.
"""

from argparse import ArgumentParser, Namespace

from emu import InputError
from emu.host.commands import positive_number, whole_number
from emu.ui import display, has_terminal
from pyundercut.duel.astronomers import ASTRONOMERS
from pyundercut.duel.commentary import tally, verdict
from pyundercut.duel.fight import ANSWER_SECONDS, LONGEST_LIMIT, SHORTEST_LIMIT
from pyundercut.duel.sitting import Sitting

BY_NAME = {astronomer.name.lower(): astronomer for astronomer in ASTRONOMERS}


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument(
        "astronomer",
        nargs="?",
        type=str.lower,
        choices=BY_NAME,
        metavar="ASTRONOMER",
        help=f"skip the menu, and fight one of {', '.join(BY_NAME)}",
    )
    parser.add_argument(
        "--limit",
        type=positive_number,
        default=ANSWER_SECONDS,
        metavar="S",
        help=f"seconds to answer in, from {SHORTEST_LIMIT:g} to {LONGEST_LIMIT:g} (default: %(default)s)",
    )
    parser.add_argument(
        "--seed", type=whole_number(0), metavar="N", help="decides the astronomers' first hands"
    )
    parser.add_argument(
        "--terminal", action="store_true", help="play in the terminal, as when there is no display"
    )
    parser.add_argument("--fullscreen", action="store_true", help="fill the display")
    parser.add_argument("--mute", action="store_true", help="make no sound")


def run(args: Namespace) -> int:
    if not SHORTEST_LIMIT <= args.limit <= LONGEST_LIMIT:
        raise InputError(f"--limit must be from {SHORTEST_LIMIT:g} to {LONGEST_LIMIT:g} seconds")
    sitting = Sitting(args.limit, args.seed)
    if args.astronomer:
        sitting.start(BY_NAME[args.astronomer])
    with display(wanted=not args.terminal) as in_window:
        if not (in_window or has_terminal()):
            wanted = "a terminal" if args.terminal else "a display, or else a terminal"
            raise InputError(f"the duel needs {wanted} for both input and output")
        show_duel(sitting, in_window, args.fullscreen, args.mute)
    print_fights(sitting)
    return 0


def show_duel(sitting: Sitting, in_window: bool, fullscreen: bool, muted: bool) -> None:
    if in_window:
        from pyundercut.duel.window import show_in_window

        show_in_window(sitting, fullscreen, muted)
    else:
        from pyundercut.duel.terminal import show_in_terminal

        show_in_terminal(sitting)


def print_fights(sitting: Sitting) -> None:
    for fight in sitting.fights:
        if fight.health.decided:
            print(f"{verdict(fight)}: {tally(fight)}")
