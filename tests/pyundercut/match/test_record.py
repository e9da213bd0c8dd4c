"""A match is one value, which outlasts the window, and which the panel always follows."""

import json

import pytest

from pyundercut.match.record import Entry, Record
from tests.pyundercut.match.table import Table
from tests.pyundercut.recorded_games import edited


def restarted(rom=None, **terms):
    table = Table(rom, seed=None, **terms)
    table.game.go_on_from_last_time()
    table.wait()
    return table


@pytest.mark.parametrize("terms", [{}, {"variant": True}, {"opponent": "bluffer"}], ids=str)
def test_a_match_goes_on_after_a_restart(rom_or_none, terms):
    table = Table(rom_or_none, rounds=12, **terms)
    table.play("3453453453")
    table.type("Ctrl-Q")
    assert table.session.over
    again = restarted(rom_or_none)
    assert (again.screen, again.aside) == (table.screen, table.aside)
    table.session.over = False
    for each in table, again:
        each.play("12")
    assert again.card == table.card != ""
    assert restarted().game.match.picks == []


def test_other_terms_start_another_match_and_the_record_leads_back():
    Table(rounds=10).play("345")
    table = restarted(rounds=20)
    assert table.game.match.picks == []
    table.type("record")
    table.choose("The Prices' program, 3 of 10 rounds")
    assert (table.game.match.moves, table.game.match.rounds) == ("345", 10)


def test_a_result_is_set_against_the_best_and_one_with_help_does_not_count():
    Table(rounds=1).play("1")
    table = Table(rounds=1)
    table.play("3")
    assert "That beats your best, which was -3." in table.card
    table.choose("Back a round")
    table.play("2")
    assert "Your best is +7." in table.card
    table.type("record")
    assert table.card.count("\nThe Prices' program, 1 round: +7") == 2
    assert "-2, with help" in table.card


@pytest.mark.parametrize("terms", [{}, {"opponent": "random"}], ids=str)
def test_back_a_round_needs_no_inspector(rom_or_none, terms):
    table = Table(rom_or_none, intro=True, **terms)
    table.type(" ")
    table.wait(2)
    table.play("34")
    before = table.screen, table.aside
    table.play("5")
    table.type("back")
    assert (table.screen, table.aside) == before
    assert [match.moves for match in table.game.matches] == ["34"]


@pytest.mark.parametrize("keys", [["new"], ["F12"], ["length", "a"], ["opponent", "e"]], ids=str)
def test_a_match_is_not_left_unasked(keys):
    table = Table()
    table.play("34")
    table.type(*keys)
    assert table.card.startswith("Leave this match?")
    table.type("\r")
    table.play("5")
    assert table.game.match.moves == "345"


def test_quitting_asks_if_the_match_cannot_be_kept():
    table = Table(listing=edited(("THEN A = 4", "THEN A = 5")))
    table.play("34")
    table.type("Ctrl-Q")
    assert "cannot be taken up again" in table.card
    table.type("l")
    assert table.session.over


def test_the_panel_keeps_up_with_fast_picks(rom_or_none):
    table = Table(rom_or_none)
    table.wait()
    table.type("12345" * 5)
    for _ in range(240):
        table.wait(1 / 60)
        assert table.machine.variable("R") - len(table.game.match.picks) in (0, 1)
    assert len(table.game.match.picks) > 10


def test_the_last_round_is_seen_before_the_result():
    table = Table(rounds=1)
    table.wait()
    table.type("3", "3", "3")
    assert (table.card, "Your 3 undercut its 4" in table.aside) == ("", True)


def test_rewinding_takes_the_result_away_and_goes_back_into_an_earlier_match(rom_or_none):
    table = Table(rom_or_none, rounds=2, inspect=True)
    table.play("35")
    table.type("p")
    table.play("11")
    table.session.inspector.press("Home")
    table.wait()
    assert (table.card, table.game.match.seed, table.game.match.picks) == ("", 1, [])
    table.play("34")
    assert [(match.moves, match.can_be_replayed()) for match in table.game.matches] == [
        (moves, True) for moves in ("35", "11", "34")
    ]


def test_looking_at_the_past_changes_nothing():
    table = Table(inspect=True)
    table.play("345")
    for key in "Home", "End", "F5":
        table.session.inspector.press(key)
        table.wait()
    table.play("1")
    assert [(match.moves, match.helped) for match in table.game.matches] == [("3451", False)]


def test_picks_do_not_pile_up_unseen_in_a_pause():
    table = Table(inspect=True)
    table.wait()
    table.session.inspector.press("F5")
    table.type("345")
    assert "paused" in table.message
    table.session.inspector.press("F5")
    table.wait(1)
    assert table.game.match.moves == "3"


class Notebook(dict):
    read, write = dict.get, dict.__setitem__


SOUND = Entry("prices", 2, 1, "34")._asdict()


@pytest.mark.parametrize(
    "stored",
    [
        {"version": 2, "matches": []},
        [],
        {"version": 1, "matches": [SOUND | {"moves": "9"}]},
        {"version": 1, "matches": [SOUND | {"seed": "1"}]},
    ],
)
def test_a_record_that_cannot_be_read_is_left_as_it_is(stored):
    notebook = Notebook({"undercut-record": json.dumps(stored)})
    Record(notebook).keep(Entry(**SOUND), None)
    assert (Record(notebook).is_kept, json.loads(notebook["undercut-record"])) == (False, stored)


def test_a_long_record_keeps_its_best():
    record = Record(Notebook())
    for seed in range(120):
        record.keep(Entry("prices", 1, seed, "3", lead=-seed), None)
    assert [entry.seed for entry in record.entries] == [0, *range(20, 120)]
