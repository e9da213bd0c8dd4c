from random import Random
from zlib import crc32

import pytest

from pyundercut.original import Original
from pyundercut.prices import listing
from pyundercut.prices.listing import ListingError, ListingPlayer, prices_listing
from tests.pyundercut.recorded_games import EACH_GAME, edited, picks_against


@pytest.fixture(params=["interpreter", "rom"])
def engine_rom(request):
    """The `rom` argument that chooses each engine."""
    return request.getfixturevalue("rom") if request.param == "rom" else None


@EACH_GAME
def test_the_listing_plays_as_it_did_on_a_real_rom(case, engine_rom):
    if engine_rom and len(case["moves"]) > 12:
        pytest.importorskip("numba", reason="a whole game takes too long on py65")
    apple = ListingPlayer(prices_listing(case["program"] == "variant"), case["seed"], engine_rom)
    assert "".join(map(str, picks_against(apple, map(int, case["moves"])))) == case["computer"]
    assert list(apple.scores) == case["scores"]
    assert apple.over == (case["stop"] == "end")
    assert apple.machine.screen == case["screen"]
    assert crc32(apple.text_page) == case["crc32"]["text_page"]
    assert crc32(apple.machine.array("PX").data) == case["crc32"]["weights"]


def test_without_the_intro_the_game_is_the_same(engine_rom):
    short = prices_listing(intro=False)
    dropped = {line.number for line in prices_listing().lines} - {line.number for line in short.lines}
    assert dropped == {1, 2, 3, 4, 10000}
    moves = Random(1).choices(range(1, 6), k=12)
    assert picks_against(ListingPlayer(short, 5, engine_rom), moves) == picks_against(Original(5), moves)


def test_an_edit_shows_in_the_picks():
    apple = ListingPlayer(edited(("THEN A = 4", "THEN A = 5")))
    assert picks_against(apple, [1] * 12)[8:] == [5] * 4


@pytest.mark.parametrize(
    "change",
    [
        ("1000 WAIT - 16384,128: GET A$:", "1000 VTAB 20: INPUT A$:"),
        ("310 NEXT", "310 GET A$: NEXT"),
        ("5 HOME", '5 INPUT "NAME? ";N$: HOME'),
    ],
    ids=["INPUT", "a pause after each round", "a question first"],
)
def test_a_listing_that_wants_return_gets_it(change):
    moves = [3, 5, 1, 2] * 3
    assert picks_against(ListingPlayer(edited(change), 9), moves) == picks_against(Original(9), moves)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (edited(("1130 RETURN", "1130 RETURM")), r"stopped: \?SYNTAX ERROR IN 1130"),
        (edited(("1130 RETURN", "1130 STOP")), "stopped: BREAK IN 1130"),
        (edited(("1130 RETURN", "1130 GOTO 1130")), "without waiting for a key, and was then in line 1130"),
        (edited(("1 TO 200", "1 TO 5")), "ended after 5 rounds"),
        (edited(("1100:P2(R) = A", "1100")), r"has not put its pick in P2\(1\)"),
        (edited(("A > 5", "A > 2")), r"was given a 3, but did not put it in P1\(1\)"),
        (edited(("A = A - 1", "A = A - .5")), "picked 2.5, which is not a whole number"),
        (edited().replace("P2", "Q2"), "no array P2, which must hold the computer's picks"),
        (edited().replace("P1", "Q1"), "no array P1, which must hold the human's picks"),
        ("10 DIM P1(5),P2(5,5): GET A$\n", "P2 has 2 subscripts, not 1"),
        ('10 PRINT "HELLO"\n', "no array P2"),
    ],
    ids=range(11),
)
def test_a_listing_that_cannot_play_says_why(text, message, monkeypatch):
    monkeypatch.setattr(listing, "PATIENCE_SECONDS", 15)
    with pytest.raises(ListingError, match=message):
        picks_against(ListingPlayer(text), [3] * 12)
