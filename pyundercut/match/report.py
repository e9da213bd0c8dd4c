"""What is printed on leaving: every game that was played, with the commands that play it again."""

from collections.abc import Iterable, Iterator

from emu.host import printable
from pyundercut.match.matches import Match, PythonMatch


def report(matches: Iterable[Match]) -> str:
    played = [match for match in matches if match.picks]
    if len(played) == 1:
        return "\n".join(_lines(played[0]))
    games = (
        "\n".join([printable(f"Game {number}, against {match.terms.rival}"), *_lines(match)])
        for number, match in enumerate(played, 1)
    )
    return "\n\n".join(games) or "No round was played."


def _lines(match: Match) -> Iterator[str]:
    yield f"After round {len(match.picks)}: you {match.scores[0]}, the computer {match.scores[1]}."
    if match.finished:
        yield f"{match.verdict}."
    if match.can_be_replayed():
        yield from _commands(match)
    elif not isinstance(match, PythonMatch):  # whose failure is reported as an error
        yield "The program or its variables were changed, so no command can replay this game."
        yield f"Your picks were {match.moves}."


def _commands(match: Match) -> Iterator[str]:
    terms, settings = match.terms, match.terms.settings
    extra = ["--port"] * terms.port
    if terms.opponent is not None:
        settings, extra = settings._replace(listing=None, variant=False), ["--opponent", terms.opponent]
    seed = match.seed
    if isinstance(seed, bytes):
        extra, seed = ["--rnd", seed.hex()], None
    yield f"To replay the game:\n  {settings.command('replay', seed, match.moves, extra)}"
    if terms.opponent is None and seed == match.seed:
        yield f"To check the port against the listing:\n  {settings.command('verify', seed, match.moves)}"
