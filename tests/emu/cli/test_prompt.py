import io
import sys

import pytest

from emu import Machine
from emu.cli import main


@pytest.fixture(params=["interpreter", "rom"])
def piped(request, tmp_path, monkeypatch, capsys):
    """Types at `applesoft`, on each engine. Gives the exit status, the lines printed and the messages."""
    engine = ["--rom", str(request.getfixturevalue("rom"))] if request.param == "rom" else []
    Machine(*engine[1:]).run()  # the first machine on a ROM may say that it is compiling its 6502
    capsys.readouterr()

    def run(text, *arguments):
        (tmp_path / "typed").write_bytes(text if isinstance(text, bytes) else text.encode())
        with (tmp_path / "typed").open() as typed:
            monkeypatch.setattr(sys, "stdin", typed)
            status = main(["prompt", *map(str, arguments), *engine])
        out, err = capsys.readouterr()
        return status, out.splitlines(), err

    return run


def test_piped_input_reads_like_the_screen(piped):
    assert piped("print 2^10") == (0, ["]PRINT 2^10", "1024", "", "]"], "")


def test_no_input_gives_one_prompt(piped):
    assert piped("") == (0, ["]"], "")


def test_lines_are_entered_deleted_listed_and_run(piped):
    _, lines, _ = piped("20 ?2\r\n10 ?1\r\n30 ?3\r\n20\r\nLIST\r\nRUN\r\n")
    assert [line for line in lines if line[:1] not in "]"] == ["10  PRINT 1", "30  PRINT 3", "1", "3"]


def test_curly_quotes_and_tabs_are_typed_as_their_plain_likenesses(piped):
    assert "HI" in piped("\ufeffPRINT\t\u201cHI\u201d\n")[1]


def test_the_lines_after_run_answer_the_program(piped):
    assert "42" in piped("10 INPUT A: PRINT A*2\nRUN\n21\n")[1]


def test_a_program_that_watches_the_keyboard_gets_the_next_line(piped):
    assert "193" in piped("10 K=PEEK(-16384): IF K<128 THEN 10\n20 PRINT K: POKE -16368,0\nRUN\nA\n")[1]


@pytest.mark.parametrize(
    ("text", "status"),
    [
        ("?1/0\n", 1),
        ("?1/0\n?1\n", 0),
        ("10 STOP\nRUN\n", 3),
        ("10 GET A$\nRUN\n", 3),
        ("10 GOTO 10\nRUN\n", 3),
    ],
)
def test_the_exit_status_is_that_of_the_last_command(piped, text, status):
    assert piped(text, "--max-seconds", 1)[0] == status


def test_a_file_is_loaded_and_not_run(piped, tmp_path):
    (tmp_path / "a.bas").write_text("10 PRINT 1\n")
    _, lines, _ = piped("LIST\n", tmp_path / "a.bas")
    assert "10  PRINT 1" in lines
    assert "1" not in lines


def test_a_line_that_cannot_be_typed_is_named(piped):
    status, _, err = piped("?1\n?\u65e5\n")
    assert (status, err) == (
        2,
        "applesoft: line 2 of the input: the Apple's keyboard has no key for '\u65e5'\n",
    )


@pytest.mark.parametrize("at_a_terminal", [True, False])
def test_a_program_typed_by_a_person_with_no_display_is_kept(tmp_path, monkeypatch, capsys, at_a_terminal):
    typed = io.TextIOWrapper(io.BytesIO(b"10 END\n"))
    typed.isatty = lambda: at_a_terminal
    monkeypatch.setattr(sys, "stdin", typed)
    monkeypatch.chdir(tmp_path)
    assert main(["--headless"]) == 0
    assert [path.read_text() for path in tmp_path.iterdir()] == ["10 END\n"] * at_a_terminal
    assert ("unsaved-1.bas" in capsys.readouterr().err) == at_a_terminal


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_piped_lines_may_be_saved_as_a_listing_may(piped, encoding):
    text = "10 PRINT \u201cHI\u201d\r\nRUN\r\n"
    assert piped(text.encode(encoding)) == piped('10 PRINT "HI"\nRUN\n')


def test_piped_lines_keep_their_case_with_the_adapter(piped):
    assert piped('PRINT ASC("a")', "--lower-case")[1][1] == "97"
