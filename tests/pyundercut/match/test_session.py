import pytest

from emu.hardware.bus import CYCLES_PER_SECOND
from emu.session.cards import Chart
from pyundercut.match.report import report
from pyundercut.prices.listing import prices_listing
from tests.pyundercut.match.table import Table
from tests.pyundercut.recorded_games import GAMES, edited

WHOLE_GAME = next(
    case for case in GAMES if len(case["moves"]) == 200 and case["seed"] and case["program"] != "variant"
)


def test_a_whole_match_is_the_recorded_one_and_stray_keys_then_do_nothing(rom_or_none):
    table = Table(rom_or_none, WHOLE_GAME["seed"], intro=True)
    table.type(" ")
    table.wait(3)
    table.type(WHOLE_GAME["moves"] + "5\r")
    while not table.game.match.finished:
        table.session.advance(CYCLES_PER_SECOND // 10)
    table.type("", "5", "\r", " x\x1b\x03", "\r")
    table.session.paste("5\n")
    table.wait()
    human, computer = WHOLE_GAME["scores"]
    assert f"You {human}, the Prices' program {computer}." in table.card
    assert f"by {abs(human - computer)}" in table.session.overlay.card.title
    assert table.machine.program == list(prices_listing().lines)
    assert table.screen[:13] == WHOLE_GAME["screen"][:13]


@pytest.mark.parametrize("terms", [{}, {"port": True}], ids=["listing", "port"])
def test_a_short_match_takes_no_pick_beyond_its_last(rom_or_none, terms):
    table = Table(rom_or_none, rounds=3, **terms)
    table.play("345345")
    assert table.card.startswith("You win by 12\nYou 16,")
    assert Chart((7, 9, 12)) in table.session.overlay.card.body
    assert "ROUND# 3 " in table.screen[12]


@pytest.mark.parametrize("seconds", [0, 2, 13], ids=["at once", "in mid-title", "at its end"])
def test_keys_skip_the_title_and_are_not_played(rom_or_none, seconds):
    table = Table(rom_or_none, intro=True)
    table.wait(seconds)
    assert "Press any key to start" in table.aside
    table.type("555")
    table.wait(2)
    assert (table.screen[5], table.screen[16]) == ("I HAVE MADE MY SELECTION FOR ROUND 1.", "")
    table.play("3")
    assert table.game.match.picks == [(3, 4)]
    assert "Your 3 undercut its 4, and scored 7." in table.aside


def test_playing_again_skips_the_title_and_draws_another_seed(rom_or_none):
    table = Table(rom_or_none, intro=True, rounds=1)
    table.type(" ")
    table.wait(2)
    table.play("3")
    table.type("p")
    table.wait(2)
    table.play("4")
    first, second = table.game.matches
    assert (first.moves, second.moves, second.finished) == ("3", "4", True)
    assert first.seed != second.seed
    assert report(table.game.matches).count("undercut replay") == 2


@pytest.mark.parametrize("opponent", [None, "random"])
def test_the_prompt_is_one_way_on_and_run_starts_another_match(rom_or_none, opponent):
    table = Table(rom_or_none, rounds=1, opponent=opponent)
    table.play("3")
    table.type("]", "", "list 310\r")
    assert "310  NEXT : END" in table.screen
    table.type("run\r")
    table.play("25")
    assert (table.game.match.moves, table.game.match.can_be_replayed()) == ("2", True)
    assert "the Prices' program" in table.card


def test_the_screen_can_be_looked_at_and_any_key_brings_the_result_back():
    table = Table(rounds=1)
    table.play("3")
    table.type("s")
    assert table.card == ""
    table.type("5")
    assert (table.session.overlay.card.title, table.game.match.moves) == ("You win by 7", "3")


def test_a_menu_that_is_closed_gives_way_to_the_result_again():
    table = Table(rounds=1)
    table.play("3")
    table.type("o", "\x1b")
    assert table.session.overlay.card.title == "You win by 7"


def test_the_menu_changes_the_length_the_variant_and_the_opponent():
    table = Table()
    table.wait()
    table.type("\x1b")
    table.choose("Length", "10 rounds")
    table.type("opponent")
    table.choose("The Prices' variant")
    assert table.machine.program == list(prices_listing(variant=True, intro=False).lines)
    table.play("1")
    assert table.game.match.seed == 1  # as no round had been played on it
    table.type("opponent")
    table.choose("The bluffer", "Leave it")
    table.play("2")
    assert "Round 2 of 10" in table.aside
    commands = [line for line in report(table.game.matches).splitlines() if "replay -" in line]
    assert [("--variant" in line, "--opponent bluffer" in line) for line in commands] == [
        (True, False),
        (False, True),
    ]


def test_f9_against_the_champion_says_why_not():
    table = Table(inspect=True)
    table.type("opponent")
    table.choose("The champion")
    table.type("F9")
    assert not table.session.inspector
    assert "the champion is written in Python" in table.message


def test_a_new_game_after_a_demo_brings_the_listing_back(rom_or_none):
    table = Table(rom_or_none)
    table.type("demos")
    table.choose("Sunset")
    assert table.aside == ""
    table.type("new")
    table.play("3")
    assert (table.game.match.moves, table.session.view().frame.graphics_rows) == ("3", 0)


def test_a_listing_changed_at_the_prompt_is_played_again_as_changed_and_never_dropped_unasked():
    table = Table(rounds=1)
    table.type("F12", "1200 a=2:return\r", "run\r")
    table.play("1")
    table.type("p")
    table.play("1")
    assert [match.picks for match in table.game.matches[1:]] == [[(1, 2)], [(1, 2)]]
    table.type("opponent")
    table.choose("The Prices' variant")
    assert table.card.startswith("Save your program first?")


def test_a_break_and_cont_go_on_with_the_same_match(rom_or_none):
    table = Table(rom_or_none, listing=edited(("310 NEXT", "305 IF R = 1 THEN STOP\n310 NEXT")))
    table.play("3")
    assert "The program has stopped" in table.aside
    table.type("cont\r")
    table.play("5")
    assert [match.moves for match in table.game.matches] == ["35"]


@pytest.mark.parametrize(("limit", "rounds", "expected"), [(2, 200, 2), (199, 5, 5), (500, 200, 500)])
def test_an_edited_listing_may_have_its_own_length(limit, rounds, expected):
    table = Table(listing=edited(("R = 1 TO 200", f"R = 1 TO {limit}")), rounds=rounds)
    table.play("33")
    assert (table.game.match.rounds, bool(table.card)) == (expected, expected == 2)


def test_a_listing_that_polls_the_keyboard_has_an_ending_too(rom_or_none):
    polling = ("1000 WAIT - 16384,128:", "1000 IF PEEK (49152) < 128 THEN 1000\n1005 ")
    table = Table(rom_or_none, listing=edited(polling), rounds=2)
    table.play("355")
    assert table.session.overlay.card.title == "You win by 10"


def test_a_listing_that_scores_in_its_own_way_gets_no_false_chart():
    table = Table(listing=edited(("S1 = S1 + P1(R) + P2(R)", "S1 = 99")), rounds=1)
    table.play("3")
    assert table.session.overlay.card.title == "You win by 99"
    assert not any(isinstance(part, Chart) for part in table.session.overlay.card.body)


def test_another_pick_after_a_rewind_is_a_game_of_its_own(rom_or_none):
    table = Table(rom_or_none, inspect=True, rounds=2)
    table.play("3")
    table.play("5")
    table.type("s")
    while table.machine.array("P1")[2] or table.machine.engine.position().line != 110:
        table.session.inspector.press("F7")
    table.type("1")
    table.wait(2)
    assert [(match.moves, match.can_be_replayed()) for match in table.game.matches] == [
        ("35", True),
        ("31", True),
    ]
    assert table.card.startswith("You win by 10")


def test_a_listing_that_is_no_game_gets_every_key_and_no_frame():
    table = Table(listing="1 GET A$: N = N + 1: GOTO 1", intro=True, rounds=1)
    table.play("33\x1b")
    assert (table.machine.variable("N"), table.aside) == (3, "")


def test_a_new_game_after_new_loads_the_listing_again():
    table = Table()
    table.type("F12", "NEW\r", "new")
    table.play("3")
    assert table.game.match.moves == "3"


def test_pasted_picks_stop_at_the_end_of_the_match():
    table = Table(rounds=2)
    table.session.paste("3555\n")
    table.wait(2)
    assert table.game.match.moves == "35"


def test_a_game_broken_off_before_a_pick_is_scored_is_replayed_without_that_pick(rom_or_none):
    table = Table(rom_or_none, listing=edited(("200 IF P1", "130 IF R = 3 THEN STOP\n200 IF P1")))
    for pick in "123":
        table.play(pick)
    (match,) = table.game.matches
    assert (match.moves, match.can_be_replayed()) == ("12", True)
