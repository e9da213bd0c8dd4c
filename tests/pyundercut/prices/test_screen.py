from emu.hardware.text_page import screen_rows
from pyundercut.prices.screen import ScreenGame


class AlwaysThree:
    def __init__(self):
        self.calls = []

    def choose(self):
        self.calls.append("choose")
        return 3

    def observe(self, mine, theirs):
        self.calls.append((mine, theirs))


def game_after(keys, computer=None):
    game = ScreenGame(computer or AlwaysThree())
    for key in keys:
        game.press(key)
    return game


def inverse_text(game):
    return screen_rows(bytes(code for code in game.text_page if code < 0x40))[0]


def test_any_player_can_be_the_computer():
    game = game_after("245")
    assert game.picks == [(2, 3), (4, 3), (5, 3)]
    assert screen_rows(game.text_page)[12] == "SCORE#1 10    ROUND# 3     SCORE#2 10"


def test_the_computer_chooses_before_each_key_and_learns_after_it():
    computer = AlwaysThree()
    game_after("1", computer)
    assert computer.calls == ["choose", (3, 1), "choose"]


def test_only_the_leading_score_is_inverse():
    assert [inverse_text(game_after(keys)) for keys in ("2", "24", "245")] == ["5", "7", ""]


def test_other_keys_change_nothing():
    assert game_after("06A \r\x1b").text_page == game_after("").text_page


def test_nothing_is_chosen_or_played_after_round_200():
    computer = AlwaysThree()
    game = game_after("1" * 205, computer)
    assert (game.over, len(game.picks), computer.calls.count("choose")) == (True, 200, 200)
