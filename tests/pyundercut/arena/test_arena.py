import csv
import io
import json
import random
import statistics
import sys
from math import hypot
from pathlib import Path

import numpy
import pytest
from PIL import Image, ImageColor

from pyundercut.arena import Entrant, play_match, round_robin
from pyundercut.arena.chart import COLOURS, spread, ticks
from pyundercut.arena.results import Results, Tally, student_95
from pyundercut.cli import main
from pyundercut.games import RPS, UNDERCUT
from pyundercut.players import Venue, find_player
from tests.support import ROOT

# Mean margins and their 95% intervals, from an independent simulation of 20,000 games each.
KNOWN_MARGINS = {
    ("original", "variant"): (-138, 2),
    ("original", "random"): (54.8, 0.9),
    ("original", "constant:4"): (1332.9, 0.2),
    ("original", "equilibrium"): (0.4, 0.7),
    ("variant", "original"): (138, 2),
    ("variant", "random"): (53.7, 0.9),
    ("variant", "constant:4"): (1332.8, 0.2),
    ("variant", "equilibrium"): (0.1, 0.7),
}


@pytest.fixture
def arena(tmp_path, monkeypatch, capsys):
    """Runs the command in an empty folder, and returns its status, stdout and stderr."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(sys, "path", list(sys.path))
    monkeypatch.setenv("COLUMNS", "80")
    return lambda arguments: (main(["arena", *arguments.split()]), *capsys.readouterr())


def write_player(choose, observe="pass"):
    Path("mine.py").write_text(
        "import random, sys, numpy\n"
        "class Mine:\n"
        "    round = 1\n"
        f"    def choose(self): return {choose}\n"
        f"    def observe(self, mine, theirs): self.round += 1; {observe}\n"
    )


def match(names, seeds, rom=None):
    return play_match(
        UNDERCUT, [Entrant(name, find_player(name, Venue(UNDERCUT, rom))) for name in names], seeds
    )


@pytest.mark.parametrize("pair", KNOWN_MARGINS, ids=" v ".join)
def test_the_prices_programs_make_their_known_margins_within_four_standard_errors(pair):
    known, known_interval = KNOWN_MARGINS[pair]
    mean, interval = round_robin(pair, Venue(UNDERCUT), games=300, seed=1, jobs=1).tallies[0, 1].margin
    assert abs(mean - known) <= 4 * hypot(interval, known_interval) / 1.96


def test_the_original_wins_about_one_game_in_five_against_the_variant():
    tally = round_robin(["original", "variant"], Venue(UNDERCUT), games=1000, seed=1, jobs=1).tallies[0, 1]
    assert tally.wins / tally.games == pytest.approx(0.195, abs=0.04)


@pytest.mark.parametrize("seeds", [(1, 2), (1983, 2**64 - 1)])
def test_two_emulated_listings_play_the_same_match_as_the_two_ports(seeds):
    assert match(["original-listing", "variant-listing"], seeds) == match(["original", "variant"], seeds)


def test_two_listings_on_a_real_rom_play_the_same_match_as_the_two_ports(rom):
    assert match(["original-listing", "variant-listing"], (3, 4), rom) == match(
        ["original", "variant"], (3, 4)
    )


def test_an_edited_listing_can_enter(arena):
    listing = (ROOT / "basic" / "undercut.bas").read_text()
    Path("threes.bas").write_text(listing + "1100 A = 3: RETURN\n")
    _, output, _ = arena("threes.bas constant:4 --games 1 --rounds 10 --json")
    assert json.loads(output)["standings"][0] == {"player": "threes.bas", "margin": 70, "interval": None}


def test_a_listing_that_stops_is_named_with_the_round(arena):
    listing = (ROOT / "basic" / "undercut.bas").read_text()
    Path("broken.bas").write_text(listing + "305 IF R = 3 THEN PRINT 1 / 0\n")
    status, _, errors = arena("random broken.bas --jobs 1")
    assert status == 2
    assert "broken.bas failed in round 3 against random" in errors
    assert "DIVISION BY ZERO ERROR IN 305" in errors


@pytest.mark.parametrize(
    "choose",
    [
        "random.randint(1, 5)",
        "numpy.random.randint(1, 6)",
        "self.drawn[self.round]\n    drawn = random.choices(range(1, 6), k=30)",
    ],
    ids=["random", "numpy", "drawn on loading"],
)
def test_the_same_seed_gives_the_same_result_for_any_number_of_jobs(arena, choose):
    write_player(choose)
    command = "mine.py original random --games 35 --rounds 20 --json"
    one, two, three = (arena(f"{command} --jobs {jobs}") for jobs in (1, 2, 3))
    assert one[:2] == two[:2] == three[:2]  # stderr may show progress
    assert one[0] == 0
    assert json.loads(one[1])["pairs"] != json.loads(arena(f"{command} --seed 2")[1])["pairs"]


def test_the_callers_random_numbers_are_left_alone():
    state, numpy_state = random.getstate(), numpy.random.get_state()
    round_robin(["random", "yi"], Venue(RPS), games=1, seed=1)
    assert random.getstate() == state
    numpy.testing.assert_equal(numpy.random.get_state(), numpy_state)


def test_a_player_named_twice_does_not_share_its_chance(arena):
    _, output, _ = arena("random random --games 5 --json --jobs 1")
    pair = json.loads(output)["pairs"][0]
    assert (pair["player"], pair["opponent"]) == ("random", "random #2")
    assert pair["interval"] > 0


@pytest.mark.parametrize(
    ("choose", "observe", "message"),
    [
        ("self.round", "pass", "round 6 against random: it chose 6, but the moves are 1 to 5"),
        ("'3'", "pass", "round 1 against random: it chose '3', but"),
        ("3.0", "pass", "round 1 against random: it chose 3.0, but"),
        ("True", "pass", "round 1 against random: it chose True, but"),
        ("None", "pass", "round 1 against random: it chose None, but"),
        (
            "[1, 1, 1][self.round]",
            "pass",
            "round 3 against random: IndexError: list index out of range (mine.py, line 4)",
        ),
        (
            "1",
            "random.choice([])",
            "round 1 against random: IndexError: Cannot choose from an empty sequence (mine.py, line 5)",
        ),
        ("1", "sys.exit(0)", "round 1 against random: SystemExit: 0 (mine.py, line 5)"),
    ],
)
@pytest.mark.parametrize("players", ["mine.py random --jobs 1", "random mine.py --jobs 2"])
def test_an_illegal_move_or_a_crash_names_the_player_and_the_round(arena, players, choose, observe, message):
    write_player(choose, observe)
    status, output, errors = arena(players)
    assert (status, output) == (2, "")
    assert errors.startswith(f"undercut: game 1: mine.py failed in {message}")


def test_the_port_overflows_as_an_apple_would_and_no_file_of_ours_is_blamed(arena):
    status, _, errors = arena("original constant:1 --rounds 2000 --games 1")
    assert status == 2
    assert errors.endswith("?OVERFLOW ERROR\n")


def test_a_player_may_print_and_may_answer_with_a_numpy_number(arena):
    write_player("numpy.int64(3)", "print('thinking')")
    _, output, errors = arena("mine.py constant:4 --games 1 --rounds 2 --json")
    assert json.loads(output)["pairs"][0]["margin"] == 14
    assert errors == "thinking\n" * 2


def test_the_table_ranks_the_players(arena):
    _, output, _ = arena("constant:5 constant:4 constant:1 --games 2 --rounds 10 --jobs 1")
    assert output.splitlines()[3:] == [
        "                overall  v constant:4  v constant:5  v constant:1",
        "constant:4  +60.0 ± 0.0                 +90.0 ± 0.0   +30.0 ± 0.0",
        "constant:5  -25.0 ± 0.0   -90.0 ± 0.0                 +40.0 ± 0.0",
        "constant:1  -35.0 ± 0.0   -30.0 ± 0.0   -40.0 ± 0.0",
    ]


@pytest.mark.parametrize("count", [7, 15])
def test_the_table_of_a_large_field_fits_the_terminal(arena, count):
    status, output, _ = arena("random " * count + "--games 2 --rounds 50 --jobs 1")
    assert status == 0
    assert f"random #{count}" in output
    assert max(map(len, output.splitlines())) <= 80


@pytest.mark.parametrize("game", ["undercut", "rps", "rpsls", "rps9"])
def test_a_player_named_alone_joins_the_usual_field(arena, game):
    _, output, _ = arena(f"constant:2 --game {game} --games 1 --rounds 3 --json --jobs 1")
    assert {"constant:2", "champion", "random"} < {row["player"] for row in json.loads(output)["standings"]}


def test_csv_holds_the_same_pairs_as_json(arena):
    command = "cycle:3,4 random bluffer --games 3 --jobs 1"
    _, output, _ = arena(f"{command} --json --csv pairs.csv")
    rows = list(csv.DictReader(io.StringIO(Path("pairs.csv").read_text())))
    assert len(rows) == 6
    assert rows == [{key: str(value) for key, value in pair.items()} for pair in json.loads(output)["pairs"]]
    assert arena(f"{command} --csv -")[1] == Path("pairs.csv").read_text()


@pytest.mark.parametrize(
    "output", ["--csv mine.py", "--chart no/such.png", "--chart chart.svg", "--csv - --json"]
)
def test_a_bad_output_is_refused_before_play(arena, output):
    write_player("1 / 0")
    status, _, errors = arena(f"mine.py:Mine random {output}")
    assert status == 2
    assert "failed" not in errors


def test_the_chart_shows_the_winner_rising_and_the_loser_falling(arena):
    arena("constant:4 constant:3 --games 1 --chart chart.png")
    with Image.open("chart.png") as chart:
        column = [chart.getpixel((600, y)) for y in range(chart.height)]

    def height_of(colour):
        wanted = ImageColor.getrgb(colour)
        return min(
            range(len(column)), key=lambda y: sum(abs(a - b) for a, b in zip(column[y], wanted, strict=True))
        )

    assert 100 < height_of(COLOURS[0]) < 250 < 400 < height_of(COLOURS[1]) < 550


def test_chart_ticks_are_round_and_span_the_data():
    assert list(ticks(-138, 138)) == [-150, -100, -50, 0, 50, 100, 150]
    assert list(ticks(0, 0)) == [0, 1]


def test_chart_labels_never_overlap_or_leave_the_picture():
    assert spread([10, 12, 95, 96], gap=10, limit=100) == [10, 20, 90, 100]


def tally_of(margins):
    total = Tally.empty(2)
    for margin in margins:
        total = total.plus(Tally.of_game([1, margin]))
    return total


def test_a_tally_gives_students_interval():
    margins = [12, -7, 0, 30, 5]
    tally = tally_of(margins)
    assert (tally.wins, tally.draws, tally.losses) == (3, 1, 1)
    assert tally.margin == pytest.approx((8, 2.776 * statistics.stdev(margins) / 5**0.5))
    assert tally.reversed() == tally_of([-margin for margin in margins])._replace(running=[-5, -40])


def test_the_overall_margin_averages_the_opponents_and_combines_their_intervals():
    tallies = {(0, 1): tally_of([0, 6]), (0, 2): tally_of([10, 18])}
    results = Results(UNDERCUT, "abc", 2, 1, tallies)
    assert results.overall(0) == pytest.approx((8.5, 12.706 * hypot(3, 4) / 2))
    assert results.running_margin(0) == [1, 8.5]


@pytest.mark.parametrize(("freedom", "tabled"), [(5, 2.571), (10, 2.228), (30, 2.042), (1000, 1.962)])
def test_students_t_agrees_with_the_printed_tables(freedom, tabled):
    assert student_95(freedom) == pytest.approx(tabled, abs=0.004)


def test_a_name_like_a_formula_stays_text_in_the_csv(arena):
    write_player("3")
    Path("mine.py").rename("=1+1.py")
    _, output, _ = arena("=1+1.py constant:2 --games 1 --csv -")
    assert list(csv.reader(io.StringIO(output)))[1][:3] == ["'=1+1.py", "constant:2", "-1000.0"]


@pytest.mark.parametrize(
    ("player", "output"), [("mine.py:Mine", "mine.py"), ("outer:Mine", "outer.py"), ("outer:Mine", "mine.py")]
)
def test_no_output_lands_on_a_players_source(arena, player, output):
    write_player("3")
    Path("outer.py").write_text("from mine import Mine")
    before = Path(output).read_bytes()
    status, _, errors = arena(f"{player} random --games 1 --csv {output}")
    for module in ("mine", "outer"):
        sys.modules.pop(module, None)
    assert (status, Path(output).read_bytes()) == (2, before)
    assert "it is an input file" in errors


def test_the_escapes_in_a_players_exception_are_shown_and_not_sent(arena):
    write_player(r"sys.exit('\33[2J')")
    assert r"SystemExit: \x1b[2J" in arena("mine.py random --games 1")[2]
