"""The `undercut` command."""

from collections.abc import Sequence

from emu.host.commands import CommandLine

UNDERCUT = CommandLine(
    program="undercut",
    description="John and Matthew Price's Undercut, its Python port, and the games and players around it.",
    package=__name__,
    summaries={
        "play": "play Undercut against the Prices' program or any other player",
        "replay": "play given moves and show the result",
        "verify": "check the Python port against the listing, round by round",
        "arena": "hold a round robin between players",
        "solve": "show a game's payoff matrix and equilibrium",
        "referee": "judge rock-paper-scissors cases in the contest format",
        "duel": "fight five astronomers at rock-paper-scissors",
        "web": "put the game, an editor and the lessons in a web page",
    },
    default="play",
)


def main(arguments: Sequence[str] | None = None) -> int:
    return UNDERCUT.main(arguments)
