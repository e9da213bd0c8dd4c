import pytest

from emu import Machine
from emu.listing import read_listing
from emu.ui import Bar
from pyundercut.prices.listing import start_game, without_intro
from pyundercut.prices.mind import Mind
from tests.pyundercut.recorded_games import edited

MOVES = "345345345345"


def begin(machine, *changes, variant=False):
    start_game(machine, without_intro(read_listing(edited(*changes, variant=variant))), 1)
    machine.run()
    return Mind(machine)


def play(machine, moves, mind=None):
    for key in moves:
        machine.type(key)
        machine.run()
        if mind:
            mind.rows(reveal=False)


def bars(rows):
    return [row for row in rows if isinstance(row, Bar)]


def test_it_shows_the_weights_that_were_looked_up_and_not_those_learned_since(machine):
    mind = begin(machine, variant=True)
    play(machine, MOVES[:-1], mind)
    looked_up = machine.array("PX")[4, 3, 5]
    play(machine, MOVES[-1])
    assert looked_up == pytest.approx(1.05**3 + 1.05**6 + 1.05**9)
    assert mind.rows(reveal=False) == [
        "Round 12, after your 3, then 4:",
        *(Bar(label, 0, "0.0") for label in "1234"),
        Bar("5", 1, f"{looked_up:.1f}", lit=True),
        "Heaviest is 5, so I expect 5.",
        "I played 4, and you played 5.",
        "I foresaw 4 of 4; luck gives 20%.",
        Bar("Right", 1, "100%"),
    ]


def test_the_coming_pick_shows_only_when_asked_for(machine):
    honest = begin(machine)
    play(machine, MOVES, honest)
    rows = honest.rows(reveal=False)
    assert f"I will play {machine.array('P2')[13]:.0f}." in honest.rows(reveal=True)
    assert honest.rows(reveal=False) == rows

    other = begin(machine, ("1130 RETURN", "1125 IF R = 13 THEN A = 5:LM = 1\n1130 RETURN"))
    play(machine, MOVES, other)
    assert other.rows(reveal=False) == rows
    assert "I will play 5." in other.rows(reveal=True)


@pytest.mark.parametrize("variant", [False, True])
def test_rounds_played_with_the_panel_closed_look_as_if_watched(machine, variant):
    watched = begin(machine, variant=variant)
    play(machine, MOVES, watched)
    assert Mind(machine).rows(reveal=False) == watched.rows(reveal=False)


def test_an_edited_listing_shows_its_own_weights_or_none(machine):
    mind = begin(machine, ("1.05 ^ R", "100"), variant=True)
    play(machine, MOVES, mind)
    assert bars(mind.rows(reveal=False))[4].text == "300.0"
    assert Mind(machine).rows(reveal=False)[0] == "Round 12 went by unwatched."


def test_a_new_pattern_is_explained(machine):
    mind = begin(machine)
    play(machine, "111111152", mind)
    assert "New to me, so I expect 5 again." in mind.rows(reveal=False)


def test_a_pattern_of_the_users_own_is_shown_as_bare_numbers(machine):
    mind = begin(machine, ("LM = P1(R - 1)", "LM = 2"))
    play(machine, "111111152", mind)
    rows = mind.rows(reveal=False)
    assert rows[0].startswith("Round 9, pattern 2,")
    assert "New to me, so I expect 5 again." in rows


def test_the_longest_game_fits_the_panel():
    machine = Machine()
    mind = begin(machine)
    play(machine, "5" * 200)
    rows = mind.rows(reveal=True)
    assert rows[0] == "Round 200, after your 5 and my 4:"
    assert len(rows) <= 10
    assert max(len(row) for row in rows if isinstance(row, str)) <= 37


def test_the_opening_is_called_random(machine):
    mind = begin(machine)
    assert mind.rows(reveal=False) == ["No round has been played yet."]
    play(machine, "3", mind)
    assert mind.rows(reveal=False)[0] == "Round 1: a random pick."


def test_after_a_rewind_it_follows_the_new_game(machine):
    mind = begin(machine)
    play(machine, MOVES[:9], mind)
    earlier = machine.snapshot()
    play(machine, "111", mind)
    machine.restore(earlier)
    play(machine, "552", mind)
    assert mind.rows(reveal=False) == Mind(machine).rows(reveal=False)


def test_looking_at_any_moment_changes_nothing_and_gives_nothing_away(machine):
    mind = begin(machine)
    play(machine, MOVES[:9], mind)
    before = mind.rows(reveal=False)
    machine.type("4")
    seen = []
    while machine.run(0.005).stop == "limit":
        ram = machine.ram
        seen.append(mind.rows(reveal=False))
        assert machine.ram == ram
    after = mind.rows(reveal=False)
    assert before != after
    assert len(seen) > 20
    assert all(rows in (before, after) for rows in seen)


def test_a_program_that_is_not_undercut_has_no_mind_to_show(machine):
    assert Mind(machine).rows(reveal=True)[0] == "The game has not begun."
