from emu.text import counted


def test_a_count_agrees_with_its_noun():
    assert [counted(count, "game") for count in (0, 1, 2, 1000)] == [
        "no games",
        "1 game",
        "2 games",
        "1,000 games",
    ]
