import json
import subprocess
import sys

import pytest

from emu.cli import main
from tests.support import DATA, ROOT

WRITERS = ("tokenize", "repair", "list")


@pytest.fixture
def listing(tmp_path):
    def write(text):
        (tmp_path / "in.bas").write_text(text)
        return str(tmp_path / "in.bas")

    return write


def test_check_shows_the_line_a_caret_the_cause_and_the_fix(listing, capsys):
    assert main(["check", listing('10 PRINT "A":"B"\n')]) == 1
    assert capsys.readouterr().out.splitlines() == [
        "line 10: error: ':' cuts a PRINT off from its next item (?SYNTAX ERROR)",
        '    10 PRINT "A":"B"',
        "                ^",
        "    certain fix: write ';'",
        "",
        "1 error and no warnings; 'applesoft repair' can make 1 repair",
    ]


def test_the_caret_stays_under_its_place_in_a_long_line(listing, capsys):
    main(["check", listing(f"10 {'HOME : ' * 20}GOTO 55: {'REM ' * 20}\n")])
    _, text, caret, *_ = capsys.readouterr().out.splitlines()
    assert text[caret.index("^") : len(caret)] == "55"
    assert len(text) < 90


def test_warnings_alone_exit_0_and_json_is_all_that_is_printed(listing, capsys):
    assert main(["check", listing("10 PRINT X\n"), "--json"]) == 0
    [finding] = json.loads(capsys.readouterr().out)["findings"]
    assert (finding["line"], finding["severity"], finding["column"]) == (10, "warning", 10)


def test_repair_shows_each_change_and_what_is_left(listing, tmp_path, capsys):
    assert main(["repair", listing("10 PR1NT 1\n20 GOTO 5\n"), "-o", str(tmp_path / "out.bas")]) == 0
    shown = capsys.readouterr().out
    assert "  - 10 PR1NT 1\n  + 10 PRINT 1\n" in shown
    assert "there is no line 5" in shown.partition("Left for you")[2]
    assert (tmp_path / "out.bas").read_text() == "10 PRINT 1\n20 GOTO 5\n"


def test_list_then_tokenize_gives_the_program_back(listing, tmp_path, capsys):
    main(["list", str(DATA / "listings" / "magazine-wrapped.txt")])
    printed = capsys.readouterr()
    assert "joined the wrapped rows" in printed.err
    main(["tokenize", listing(printed.out), "-o", str(tmp_path / "out")])
    assert (tmp_path / "out").read_bytes() == (DATA / "listings" / "tokenized#fc0801").read_bytes()


@pytest.mark.parametrize("command", WRITERS)
def test_the_input_is_never_overwritten(command, listing):
    path = listing("10 PR1NT\n")
    assert main([command, path, "-o", path]) == 2
    assert main(["check", path]) == 1


@pytest.mark.parametrize("command", WRITERS)
def test_a_refusal_leaves_the_old_output_alone(command, listing, tmp_path):
    (old := tmp_path / "out").write_text("old")
    assert main([command, listing("No program.\n"), "-o", str(old)]) == 2
    assert old.read_text() == "old"


@pytest.mark.parametrize("command", ["list", "check", "repair"])
def test_control_characters_never_reach_the_terminal(command, listing, tmp_path, capsys):
    path = listing('10 PRINT "\x1b]0;X\x07":"B"\n20 \x1b[2J\n30 READ A: DATA 1,\x1b,2\n')
    main([command, path, *(["-o", str(tmp_path / "out")] if command == "repair" else [])])
    shown = "".join(capsys.readouterr())
    assert "␛" in shown
    assert shown.replace("\n", "").isprintable()


@pytest.mark.skipif(sys.platform != "linux", reason="needs a cap on memory")
@pytest.mark.parametrize(
    ("arguments", "text", "status"),
    [
        (["check"], "10 END\n" * 200_000, 2),
        (["check"], "".join(f"{number} REM{'X' * 200}\n" for number in range(300)), 2),
        (["run", "--headless", "--max-seconds", "20"], "10 GOTO 10\n", 3),
        (["run", "--headless"], "10 GOSUB 10\n", 1),
        (["run", "--headless"], "10 DEF FN A(X) = FN A(X): PRINT FN A(1)\n", 1),
    ],
    ids=["over 1 MB", "over 48K", "endless loop", "endless GOSUB", "endless FN"],
)
def test_the_limits_hold_under_a_cap_on_memory_and_time(arguments, text, status, listing):
    capped = (
        "import resource, sys; from emu.cli import main;"
        "resource.setrlimit(resource.RLIMIT_AS, (200 << 20,) * 2);"
        "resource.setrlimit(resource.RLIMIT_CPU, (20, 20)); sys.exit(main())"
    )
    command = [sys.executable, "-c", capped, *arguments, listing(text)]
    done = subprocess.run(command, capture_output=True, text=True, cwd=ROOT)
    assert done.returncode == status
    assert "Traceback" not in done.stderr


def test_every_command_takes_a_program_from_a_disk(tmp_path, capsys):
    (disk := tmp_path / "disk").mkdir()
    (disk / "GAME.bas").write_text('10 PRINT CHR$ (4):"CATALOG"\n')
    program, out = [str(disk), "--file", "game"], tmp_path / "out"
    assert main(["check", *program]) == 1
    assert "1 error and no warnings" in capsys.readouterr().out
    assert main(["list", *program]) == 0
    assert capsys.readouterr().out == '10 PRINT CHR$ (4):"CATALOG"\n'
    assert main(["repair", *program, "-o", str(out)]) == 0
    assert out.read_text() == '10 PRINT CHR$ (4);"CATALOG"\n'
    assert main(["tokenize", *program, "-o", str(out)]) == 0
    assert b'\xba\xe7(4):"CATALOG"' in out.read_bytes()
    assert main(["list", *program, "-o", str(disk / "GAME.bas")]) == 2


def test_a_program_in_a_folder_may_keep_its_lower_case(tmp_path, capsys):
    (tmp_path / "GAME.bas").write_text('10 PRINT "Hi"\n')
    assert main(["list", str(tmp_path), "--file", "GAME", "--lower-case"]) == 0
    assert capsys.readouterr().out == '10 PRINT "Hi"\n'


def test_file_is_refused_for_what_is_no_disk(listing, capsys):
    assert main(["list", listing("10 END\n"), "--file", "GAME"]) == 2
    assert "is a listing" in capsys.readouterr().err
