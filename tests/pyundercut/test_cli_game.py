"""`undercut play`, `replay` and `verify`, as the shell runs them."""

import json
import shlex

import pytest
from PIL import Image, ImageSequence

from emu.hardware.bus import CYCLES_PER_SECOND
from emu.ui.sitting import local_session, sitting
from pyundercut.cli import main, play
from tests.pyundercut.recorded_games import GAMES, edited

WILD_PLAYER = """\
class Wild:
    move = 5
    def choose(self): return self.move
    def observe(self, mine, theirs): self.move += 1
"""


@pytest.fixture
def undercut(capsys, tmp_path, monkeypatch):
    """Runs a command line in a scratch folder, and gives its status, stdout and stderr."""
    monkeypatch.chdir(tmp_path)

    def run(line):
        try:
            status = main(shlex.split(line.strip().removeprefix("undercut ")))
        except SystemExit as refusal:
            status = refusal.code
        return status, *capsys.readouterr()

    return run


@pytest.fixture
def person(monkeypatch):
    """Stands in for the window: presses the keys in `person.keys`, and leaves in mid-round."""

    def show(begin, options):
        session = local_session(begin, options, in_window=True)
        show.session, show.options = session, session.options
        with sitting(session):
            for key in show.keys:
                while session.advance(CYCLES_PER_SECOND // 10):
                    pass
                session.key("F12" if key == "~" else key)
            session.over = True

    monkeypatch.setattr(play, "show_session", show)
    return show


@pytest.mark.parametrize("port", ["", "--port"])
@pytest.mark.parametrize("case", [case for case in GAMES if len(case["moves"]) == 12])
def test_replay_gives_what_a_real_rom_did(undercut, case, port):
    variant = "--variant" * (case["program"] == "variant")
    status, out, err = undercut(
        f"replay --moves {case['moves']} --seed {case['seed']} {variant} {port} --json"
    )
    assert (status, err) == (0, "")
    assert json.loads(out) == {field: case[field] for field in ("computer", "scores", "screen")}


def test_replay_shows_people_the_screen_and_both_sides_picks(undercut):
    _, out, _ = undercut("replay --moves 35 --seed 1")
    assert "SCORE#1 12    ROUND# 2     SCORE#2 2\n" in out
    assert out.endswith("human       12  35\ncomputer     2  42\n")


@pytest.mark.parametrize("port", ["", "--port"])
@pytest.mark.parametrize(("keys", "moves"), [("--moves 60319", "31"), (r"--keys '3\ra\x1b1'", "31")])
def test_replay_passes_over_keys_that_the_game_ignores_and_says_so(undercut, keys, moves, port):
    _, out, err = undercut(f"replay {keys} {port}")
    assert out == undercut(f"replay --moves {moves}")[1]
    assert "3 of the 5 keys played no round" in err


@pytest.mark.parametrize("port", ["", "--port"])
def test_replay_stops_after_round_200(undercut, port):
    status, out, err = undercut(f"replay --moves {'4' * 203} --json {port}")
    assert (status, len(json.loads(out)["computer"])) == (0, 200)
    assert "3 of the 203 keys" in err


def seconds_of(path):
    with Image.open(path) as gif:
        return sum(frame.info["duration"] for frame in ImageSequence.Iterator(gif)) / 1000


def test_the_title_lasts_about_11_seconds_in_a_gif(undercut):
    undercut("replay --moves '' --gif with.gif")
    undercut("replay --moves '' --gif without.gif --no-intro")
    pause_at_the_title = 1
    assert 10 < seconds_of("with.gif") - seconds_of("without.gif") - pause_at_the_title < 12


def test_the_port_and_the_listing_give_the_same_screenshot(undercut, tmp_path):
    undercut("replay --moves 3535 --screenshot listing.png")
    undercut("replay --moves 3535 --screenshot port.png --port --gif port.gif")
    assert (tmp_path / "listing.png").read_bytes() == (tmp_path / "port.png").read_bytes()
    assert 5 <= seconds_of("port.gif") < 6


def test_verify_exits_0_when_all_agree(undercut):
    assert undercut("verify --moves 12345")[:2] == (0, "The listing and the port agree: 1 game, 5 rounds.\n")
    status, out, _ = undercut("verify --games 2 --json --variant")
    assert (status, json.loads(out)) == (0, {"agree": True, "games": 2, "rounds": 400, "difference": None})


@pytest.mark.parametrize(
    "change",
    [("THEN A = 4", "THEN A = 5"), ("A = VAL (A$)", "A = VAL (A$) + (A$ = CHR$ (27))")],
    ids=["a pick", "an ignored key"],
)
def test_verify_exits_1_and_its_command_shows_the_same_difference(undercut, tmp_path, change):
    (tmp_path / "my copy.bas").write_text(edited(change, variant=True))
    status, out, _ = undercut("verify --listing 'my copy.bas' --variant --no-intro --jobs 1")
    assert status == 1
    command = out.splitlines()[-1]
    assert undercut(command)[:2] == (1, out)
    difference = json.loads(undercut(f"{command} --json")[1])["difference"]
    assert f"round {difference['round']} " in out
    assert difference["contrasts"][0]["listing"] != difference["contrasts"][0]["port"]


@pytest.mark.parametrize(
    ("options", "title_key"),
    [("", " "), ("--variant --no-intro", ""), ("--port", ""), ("--opponent champion", "")],
)
def test_on_leaving_play_prints_the_score_and_commands_that_work(undercut, person, options, title_key):
    person.keys = title_key + "3541x2354123"
    status, out, _ = undercut(f"play {options}")
    replay, *verify = (line for line in out.splitlines() if line.startswith("  undercut "))
    human, computer = json.loads(undercut(f"{replay} --json")[1])["scores"]
    assert (status, out.splitlines()[0]) == (0, f"After round 11: you {human}, the computer {computer}.")
    assert f"--seed {person.session.title.split()[-1]} --moves 35412354123" in replay
    assert [undercut(line)[0] for line in verify] == ([] if "champion" in options else [0])


def test_play_draws_a_fresh_seed_each_time(undercut, person):
    person.keys = ""
    titles = set()
    for _ in range(3):
        assert undercut("play --port")[1] == "No round was played.\n"
        titles.add(person.session.title)
    assert len(titles) > 1


def test_leaving_at_the_title_is_no_error(undercut, person):
    person.keys = ""
    assert undercut("play")[:2] == (0, "No round was played.\n")


def test_reset_starts_a_python_players_game_again(undercut, person):
    person.keys = "111~L35"
    assert "--seed 1 --moves 35\n" in undercut("play --port --seed 1")[1]


def test_a_player_that_fails_ends_the_game_and_is_named_on_leaving(undercut, person, tmp_path):
    (tmp_path / "wild.py").write_text(WILD_PLAYER)
    person.keys = "1111"
    status, out, err = undercut("play --opponent wild.py")
    assert (status, out) == (2, "After round 1: you 1, the computer 5.\n")
    assert "wild.py failed in round 2" in err


def test_the_inspector_is_given_the_mind_and_the_variables_to_hide(undercut, person):
    person.keys = "35"
    undercut("play --no-intro --seed 1 --inspect")
    assert "I played 2, and you played 5." in person.options.panel.rows(False)
    assert {"A", "P2"} <= set(person.options.panel.secrets)


def test_a_slide_shows_the_mind_of_an_edited_listing(undercut, tmp_path, monkeypatch):
    slides = []
    monkeypatch.setattr("emu.ui.inspector.save_slide", lambda *given: slides.append(given[-1].rows(False)))
    (tmp_path / "mine.bas").write_text(edited(("1.05 ^ R", "100")))
    undercut("replay --listing mine.bas --moves 555555555555 --inspect --screenshot slide.png")
    assert "Right guesses: 4 of 4 (100%)." in slides[0]


def test_a_slide_fits_a_projector(undercut):
    assert undercut("replay --moves 35 --inspect --screenshot slide.png")[0] == 0
    with Image.open("slide.png") as slide:
        assert slide.size == (1280, 720)


def test_every_game_is_reported_with_a_command_that_replays_it_even_after_run(undercut, person):
    person.keys = "111~LRUN\r35353535~LRUN\r"
    _, out, _ = undercut("play --no-intro --seed 1")
    games = out.split("\n\n")
    assert [game.splitlines()[1].split(":")[0] for game in games] == ["After round 3", "After round 8"]
    for game in games:
        human, computer = json.loads(undercut(f"{game.splitlines()[3]} --json")[1])["scores"]
        assert f"you {human}, the computer {computer}." in game


def test_a_game_of_a_program_changed_at_the_prompt_gets_no_false_command(undercut, person):
    person.keys = "~1200 A=1:RETURN\rRUN\r35"
    _, out, _ = undercut("play --no-intro --seed 1")
    assert out.startswith("After round 2: you 8, the computer 2.")
    assert "no command can replay" in out
    assert "undercut " not in out


def test_rounds_ends_the_match_and_the_winner_is_named_on_leaving(undercut, person):
    person.keys = "3555"
    _, out, _ = undercut("play --no-intro --seed 1 --rounds 2")
    assert out.startswith("After round 2: you 12, the computer 2.\nYou win by 10.\n")


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("replay", "--moves"),
        ("play --rounds 201", "1 to 200"),
        ("play --listing absent.bas", "absent.bas"),
        ("replay --moves 1 --rnd 12", "ten hexadecimal digits"),
        ("replay --moves 1 --rnd 804fc75258 --port", "only with a listing"),
        ("replay --moves 1 --opponent wild.py --screenshot wild.py", "it is an input file"),
        ("replay --moves 1x", "'x' is not a digit"),
        ("replay --keys '1\\'", "must start an escape"),
        ("replay --keys é", "no key for 'é'"),
        ("replay --moves 1 --port --listing broken.bas", "cannot be given with --listing"),
        ("replay --moves 1 --opponent random --variant", "cannot be given with --variant"),
        ("replay --moves 1 --opponent yi", "plays only the game rps"),
        ("replay --moves 11 --opponent wild.py", "wild.py failed in round 2: it chose 6"),
        ("replay --moves 1 --listing broken.bas", "SYNTAX ERROR IN 10"),
        ("replay --moves 1 --listing broken.bas --gif broken.bas", "it is an input file"),
        ("verify --listing absent.bas", "absent.bas"),
        ("verify --games 0", "1 or more"),
        ("verify --games 2 --moves 1", "not allowed with"),
        ("play --port --inspect", "cannot be given with --inspect"),
        ("replay --moves 1 --inspect", "needs --screenshot"),
    ],
)
def test_a_mistake_gets_a_message_and_status_2(undercut, tmp_path, line, message):
    (tmp_path / "broken.bas").write_text("10 PRIMT\n")
    (tmp_path / "wild.py").write_text(WILD_PLAYER)
    status, out, err = undercut(line)
    assert (status, out) == (2, "")
    assert message in err
