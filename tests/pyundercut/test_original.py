from zlib import crc32

from emu.applesoft.floats import packed, rounded
from emu.applesoft.numerals import scan_number
from emu.hardware.text_page import screen_rows
from pyundercut import original
from pyundercut.original import GROWTH, Original, Variant
from pyundercut.prices.screen import ScreenGame
from tests.pyundercut.recorded_games import EACH_GAME, GAMES


def play(case):
    port = (Variant if case["program"] == "variant" else Original)(case["seed"])
    game = ScreenGame(port)
    for key in case["moves"]:
        game.press(key)
    return port, game


def after(rounds, form=Original):
    """A player that has seen these (human, computer) rounds."""
    player = form()
    for human, computer in rounds:
        player.observe(computer, human)
    return player


@EACH_GAME
def test_the_port_plays_as_a_real_rom_did(case):
    port, game = play(case)
    assert "".join(map(str, port.p2[1:])) == case["computer"]
    assert list(game.scores) == case["scores"]
    assert game.over == (case["stop"] == "end")
    assert screen_rows(game.text_page) == case["screen"]
    assert crc32(game.text_page) == case["crc32"]["text_page"]
    assert crc32(b"".join(map(packed, port.px.values()))) == case["crc32"]["weights"]


def test_doubles_would_get_every_near_tie_wrong(monkeypatch):
    monkeypatch.setattr(original, "weight", lambda r: 1.05**r)
    monkeypatch.setattr(original, "add", lambda left, right: left + right)
    monkeypatch.setattr(original, "rounded", lambda value: value)
    near_ties = [case for case in GAMES if "near-tie" in case.get("name", "")]
    assert len(near_ties) == 8
    for case in near_ties:
        port, _ = play(case)
        assert "".join(map(str, port.p2[1:])) != case["computer"]


def test_the_growth_is_what_applesoft_reads_for_1_05():
    assert rounded(scan_number(b"1.05\0", 0)[0]) == GROWTH


def test_a_human_who_follows_3_against_5_with_a_4_is_met_with_a_3():
    assert after([(3, 5), (4, 1)] * 4 + [(3, 5)]).choose() == 3


def test_a_new_pattern_predicts_the_humans_last_pick():
    replies = [after([(1, 1)] * 8 + [(last, 2)]).choose() for last in (1, 2, 3, 4, 5)]
    assert replies == [4, 1, 2, 3, 4]


def test_a_recent_habit_outweighs_an_equal_older_one():
    assert after([(1, 1), (5, 2)] * 2 + [(1, 1), (3, 2)] * 2 + [(1, 1)]).choose() == 2


def test_the_variant_ignores_its_own_picks():
    history = [(1, 1), (2, 1), (3, 1)] * 3 + [(1, 2), (2, 3)]
    assert after(history, Variant).choose() == 2
    assert after(history, Original).choose() == 1


def test_the_variant_files_round_2_under_a_zero():
    weights = after([(3, 1), (4, 1)], Variant).px
    assert [cell for cell, weight in weights.items() if weight] == [(3, 0, 4)]


def test_choosing_twice_changes_nothing():
    player = Original(7)
    assert len({player.choose() for _ in range(20)}) == 1


def test_seed_0_is_the_power_on_state():
    assert original.random_picks(0) == original.random_picks(None) != original.random_picks(1)
