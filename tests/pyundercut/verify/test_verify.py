import pytest

from emu import InputError
from pyundercut.original import Original
from pyundercut.prices import listing
from pyundercut.verify import verify
from tests.pyundercut.recorded_games import edited
from tests.support import DATA


@pytest.mark.parametrize("variant", [False, True])
def test_the_port_agrees_with_the_listing(variant):
    report = verify(games=7, variant=variant)
    assert report
    assert (report.games, report.rounds) == (7, 1400)


def test_the_port_agrees_with_the_listing_on_a_rom(rom):
    assert verify(games=1, rom=rom)


@pytest.mark.parametrize(
    ("old", "new", "what"),
    [
        ("1.05 ^", "1.06 ^", "PX("),
        ("1.05 ^ R", "1.05 ^ (R - 1) * 1.05", "PX("),
        ("THEN A = 4", "THEN A = 5", "the computer's pick"),
        ("S1 + P1(R) + P2(R)", "S1 + P1(R)", "the human's score"),
        ("S2 = S2 + P2(R)", "S2 = S2 + P1(R)", "the computer's score"),
        ("R < 9", "R < 10", "the computer's pick"),
        ("X) > B", "X) >= B", "the computer's pick"),
        ("X) > B", "X) > B + .00001", "the computer's pick"),
        ("FOR X = 1 TO 5", "FOR X = 5 TO 1 STEP -1", "the computer's pick"),
        ("IF S1 > S2", "IF S1 >= S2", "row 13"),
        ("IF S2 > S1", "IF S2 > S1 + 1", "row 13"),
        ("240 VTAB", "235 IF S1 > 999 THEN S1 = 999\n240 VTAB", "the human's score"),
        ("240 VTAB", "235 IF S2 > 999 THEN S2 = 999\n240 VTAB", "the computer's score"),
        ("220 S1", "215 IF P1(R) = 1 AND P2(R) = 5 THEN S1 = S1 + 1\n220 S1", "the human's score"),
        ("A > 5", "A > 6", "the game"),
        ("A = VAL (A$)", 'A = VAL (A$) + (A$ = "Q")', "the game"),
        ("1 TO 200", "1 TO 199", "the game"),
        ("NEXT : END", "NEXT : GET A$", "the game"),
        ("MY CHOICE", "MY CHOISE", "row 15"),
    ],
)
def test_an_edit_is_caught_and_its_keys_show_it_again(old, new, what):
    text = edited((old, new))
    difference = verify(text, intro=False).difference
    assert difference.contrasts[0].what.startswith(what)
    again = verify(text, intro=False, seed=difference.seed, keys=difference.keys).difference
    assert again._replace(game=difference.game) == difference


@pytest.mark.parametrize(
    "change",
    [("PX(5,5,5)", "PX(6,7,5)"), ("A = A - 1: IF A < 1", "A = A - 1: IF A = 0"), ("IS MY SCORE", "IS MINE")],
)
def test_an_edit_that_changes_no_value_passes(change):
    assert verify(edited(change), games=1, intro=False)


def test_the_report_names_the_round_shows_both_sides_and_gives_the_command(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "my copy.bas").write_text(edited(("1.05 ^", "1.5 ^")))
    report = verify("my copy.bas", keys="3x333", seed=1)
    assert not report
    assert (report.games, report.rounds) == (0, 1)
    assert str(report).replace('"', "'").split("\n") == [  # Windows gets double quotes
        "The listing and the port differ in round 2 of game 1.",
        "",
        "PX(3,4,3)",
        "  listing  2.25        bytes 82 10 00 00 01",
        "  port     1.1025      bytes 81 0D 1E B8 52",
        "",
        "To see it again:",
        "  undercut verify --listing 'my copy.bas' --seed 1 --moves 33",
    ]


def test_a_row_that_differs_only_in_being_inverse_says_so():
    (contrast,) = verify(edited(("S2 > S1", "S2 < 0")), keys="1", seed=1).difference.contrasts
    assert contrast.port == contrast.listing + " inverse '4'"


def test_a_listing_that_stops_or_loops_is_a_difference(monkeypatch):
    monkeypatch.setattr(listing, "PATIENCE_SECONDS", 15)
    stops = verify(edited(("5 HOME", "5 HOME HOME"))).difference
    assert (stops.round, stops.contrasts[0].listing) == (0, "stopped: ?SYNTAX ERROR IN 5")
    loops = verify(edited(("310 NEXT", "305 IF R = 7 THEN 305\n310 NEXT"))).difference
    assert loops.round == 7
    assert "line 305" in loops.contrasts[0].listing


def test_the_scan_does_not_pass():
    assert "SYNTAX ERROR IN 4" in str(verify(DATA / "as-scanned.txt"))


def test_the_articles_misprint_of_line_300_is_caught_in_round_2():
    misprint = edited(("P1(R)) + 1.05 ^ R", "P1(R) + 1.05 ^ R)"), variant=True)
    assert verify(misprint, variant=True).difference.round == 2


def test_the_report_is_the_same_for_any_number_of_jobs():
    late = edited(("240 VTAB", "235 IF S1 > 999 THEN S1 = 999\n240 VTAB"))
    reports = [verify(late, games=8, seed=3, intro=False, jobs=jobs) for jobs in (1, 3)]
    assert reports[0].games > 0
    assert reports[0] == reports[1]


def test_an_edited_port_agrees_with_the_same_edit_in_the_listing():
    class Bolder(Original):
        def choose(self):
            return 5 if len(self.p1) > 100 else super().choose()

    bolder = edited(("1130 RETURN", "1125 IF R > 100 THEN A = 5\n1130 RETURN"))
    assert verify(bolder, port=Bolder, games=1)
    difference = verify(port=Bolder, games=1).difference
    assert (difference.round, difference.command) == (101, None)


@pytest.mark.parametrize("arguments", [{"games": 0}, {"keys": "1\x03"}, {"keys": "1", "seed": -1}])
def test_what_would_check_nothing_or_cannot_be_played_is_refused(arguments):
    with pytest.raises(InputError):
        verify(**arguments)
