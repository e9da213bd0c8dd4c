"""What the tests of the Prices' program share."""

import pytest

from tests.support import ROOT, recordings

GAMES = recordings("undercut")
EACH_GAME = pytest.mark.parametrize(
    "case", GAMES, ids=[case.get("name", f"{case['program']}-{case['seed']}") for case in GAMES]
)


def edited(*changes, variant=False):
    """The text of the listing, with each (old, new) change made in the one place where it fits."""
    text = (ROOT / "basic" / ("undercut-variant.bas" if variant else "undercut.bas")).read_text()
    for old, new in changes:
        assert text.count(old) == 1, old
        text = text.replace(old, new)
    return text


def picks_against(player, moves):
    picks = []
    for move in moves:
        picks.append(player.choose())
        player.observe(picks[-1], move)
    return picks
