"""Play the picks that you give, with no display, and print the last screen and the score.

The game ignores keys other than 1 to 5, and any after round 200; a note on stderr counts them. If the listing
stops with an error, the exit status is 2. A GIF runs at the Apple's speed, and waits a second for each key.

--json prints computer (its picks, as one string), scores (yours, then the computer's) and screen (24 rows).
"""

import json
import re
from argparse import ArgumentParser, ArgumentTypeError, Namespace
from itertools import chain

from emu import InputError
from emu.cli.camera import Camera
from emu.cli.options import add_colour_argument, add_picture_arguments, add_seed_argument
from emu.hardware import screen_rows
from emu.host import Progress, check_outputs, tell
from pyundercut.cli.listing_options import add_key_arguments, add_listing_arguments, listing_settings
from pyundercut.cli.opponent import add_opponent_arguments, match_terms
from pyundercut.players import player_files
from pyundercut.prices.listing import ListingPlayer
from pyundercut.prices.screen import ScreenGame


def add_arguments(parser: ArgumentParser) -> None:
    add_key_arguments(parser.add_mutually_exclusive_group(required=True))
    add_seed_argument(parser)
    parser.add_argument(
        "--rnd",
        type=_rnd_state,
        metavar="HEX",
        help="the five bytes that RND starts from, as 'play' prints them for a game begun by typing RUN",
    )
    add_listing_arguments(parser)
    add_opponent_arguments(parser)
    parser.add_argument("--json", action="store_true", help="print the result as JSON")
    add_picture_arguments(parser)
    add_colour_argument(parser)
    parser.add_argument(
        "--inspect", action="store_true", help="put the inspector and the program's mind in the screenshot"
    )


def run(args: Namespace) -> int:
    check_outputs([args.screenshot, args.gif], chain([args.listing, args.rom], player_files(args.opponent)))
    if args.inspect and not args.screenshot:
        raise InputError("--inspect needs --screenshot here; to watch a game, use 'undercut play --inspect'")
    terms = match_terms(args)
    if args.rnd and (terms.in_python or args.seed is not None):
        raise InputError("--rnd takes the place of --seed, and works only with a listing")
    camera = Camera(args)
    game = _play_python(args, camera) if terms.in_python else _play_listing(args, camera)
    if unused := len(args.keys) - len(game.picks):
        _note(f"{unused} of the {len(args.keys)} keys played no round: a game takes 200 picks from 1 to 5")
    print(_as_json(game) if args.json else _as_text(game))
    return 0


def _rnd_state(text: str) -> bytes:
    if not re.fullmatch("[0-9a-fA-F]{10}", text):
        raise ArgumentTypeError(f"{text!r} is not ten hexadecimal digits")
    return bytes.fromhex(text)


def _play_python(args: Namespace, camera: Camera) -> ScreenGame:
    game = ScreenGame(match_terms(args).python_player(args.seed))
    for key in args.keys:
        if not game.over:
            camera.pause_on(game.text_page)
        game.press(key)
    camera.pause_on(game.text_page)
    camera.save(game.text_page)
    return game


def _play_listing(args: Namespace, camera: Camera) -> ListingPlayer:
    listing = listing_settings(args).read_listing()
    game = ListingPlayer(listing, args.rnd or args.seed, args.rom, args.cpu, camera.run_and_pause)
    for note in game.notes:
        _note(note)
    mind = None
    if args.inspect:
        from pyundercut.prices.mind import Mind

        mind = Mind(game.machine)
    with Progress("keys", len(args.keys)) as progress:
        for key in args.keys:
            if mind:
                mind.rows(reveal=False)  # an edited listing's lookup can be read only before its round
            game.play(key)
            progress.advance()
    camera.save(game.machine, bool(mind), mind.panel if mind else None)
    if game.picks and game.scores == (0, 0):
        _note("the listing has no score in S1 or S2")
    return game


def _note(message: str) -> None:
    tell("undercut", message)


def _picks(game: ListingPlayer | ScreenGame, side: int) -> str:
    return "".join(str(both[side]) for both in game.picks)


def _as_json(game: ListingPlayer | ScreenGame) -> str:
    screen = screen_rows(game.text_page)
    return json.dumps({"computer": _picks(game, 1), "scores": game.scores, "screen": screen})


def _as_text(game: ListingPlayer | ScreenGame) -> str:
    screen = "\n".join(screen_rows(game.text_page)).strip("\n")
    sides = (
        f"{name:<8} {game.scores[side]:>5}  {_picks(game, side)}".rstrip()
        for side, name in enumerate(("human", "computer"))
    )
    return "\n".join([screen, "", "         score  picks", *sides])
