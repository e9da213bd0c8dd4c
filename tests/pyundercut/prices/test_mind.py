import pytest

from emu import Machine
from emu.inspector.board import Board
from emu.listing import read_listing
from emu.ui import Bar
from pyundercut.prices.listing import start_game, without_intro
from pyundercut.prices.mind import Mind
from tests.emu.inspector.programs import play_until, text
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


def test_it_tells_what_it_expected_and_what_it_learned(machine):
    mind = begin(machine, variant=True)
    play(machine, MOVES, mind)
    learned = 1.05**3 + 1.05**6 + 1.05**9 + 1.05**12
    assert mind.rows(reveal=False) == [
        "Round 12, after your 3, then 4:",
        *(Bar(label, 0, "0.0") for label in "1234"),
        Bar("5", pytest.approx(1), f"{learned:.1f}", lit=True),
        "Bar 5 was longest, so I expected 5.",
        "I played 4, and you played 5.",
        "So bar 5 grew by 1.8.",
        "Right guesses: 4 of 4 (100%).",
    ]


def stopped_at(line, machine, mind, keys):
    machine.type(keys)
    board = Board(machine, mind.panel)
    board.transport.toggle_breakpoint(line)
    play_until(lambda: board.transport.paused, board.transport)
    return board


@pytest.mark.parametrize(("moves", "pick"), [(MOVES, 3), (MOVES, 1), ("34", 5)])
@pytest.mark.parametrize("watched", [False, True])
def test_a_step_over_line_300_makes_the_bar_of_the_humans_pick_grow(machine, moves, pick, watched):
    mind = begin(machine, variant=True)
    play(machine, moves, mind if watched else None)
    board = stopped_at(300, machine, mind, str(pick))
    before = mind.rows(reveal=False)
    board.press("F8")
    play_until(lambda: board.transport.paused, board.transport)
    after = mind.rows(reveal=False)
    assert before[0] == after[0]
    assert after[0].startswith(f"Round {len(moves) + 1},")
    grown = [
        new.label for old, new in zip(bars(before), bars(after), strict=True) if new.fraction > old.fraction
    ]
    assert grown == [str(pick)]
    assert [row for row in after if "grew" in row and row not in before]
    board.press("F7")
    assert mind.rows(reveal=False) == before


def test_stepping_through_the_choice_shows_its_variables_and_the_wait_for_a_key_hides_them(machine):
    mind = begin(machine, variant=True)
    play(machine, MOVES, mind)
    board = stopped_at(1120, machine, mind, "3")
    shown = text(board.look())
    assert "I am still choosing." in shown
    assert "=?" not in shown
    board.transport.breakpoints = {1000}
    board.press("F5")
    play_until(lambda: board.transport.paused, board.transport)
    shown = text(board.look())
    assert "A=?" in shown
    assert "Round 14" not in shown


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
    assert bars(mind.rows(reveal=False))[4].text == "400.0"
    assert Mind(machine).rows(reveal=False)[:2] == ["Round 12", "Its weights were not being watched."]


def test_a_new_pattern_is_explained(machine):
    mind = begin(machine)
    play(machine, "111111152", mind)
    assert "No bars yet, so I expected 5 again." in mind.rows(reveal=False)


def test_a_pattern_of_the_users_own_is_shown_as_bare_numbers(machine):
    mind = begin(machine, ("LM = P1(R - 1)", "LM = 2"))
    play(machine, "111111152", mind)
    rows = mind.rows(reveal=False)
    assert rows[0].startswith("Round 9, pattern 2,")
    assert "No bars yet, so I expected 5 again." in rows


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
    assert mind.rows(reveal=False)[:2] == ["Round 1", "Until round 9, I pick at random."]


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
    unlearned = [rows for rows in seen if rows not in (before, after)]
    assert {(rows[0], rows[-2]) for rows in unlearned} == {(after[0], after[-3])}


def test_a_program_that_is_not_undercut_has_no_mind_to_show(machine):
    assert Mind(machine).rows(reveal=True) == ["The game has not begun."]
