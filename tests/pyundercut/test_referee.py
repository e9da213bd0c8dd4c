import io
import sys
import tracemalloc

import pytest

from pyundercut.cli import main

CASES = "3\nR S\nP P\nP S\n"
VERDICTS = "Case #1: R\nCase #2: -\nCase #3: S\n"


@pytest.fixture
def referee(monkeypatch, capsys):
    def run(data, *arguments):
        data = data.encode() if isinstance(data, str) else data
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(data)))
        return (main(["referee", *arguments]), *capsys.readouterr())

    return run


def test_it_names_the_winning_shape_in_all_nine_pairings(referee):
    _, output, _ = referee("9\n" + "".join(f"{first} {second}\n" for first in "RPS" for second in "RPS"))
    assert output == "".join(f"Case #{number}: {winner}\n" for number, winner in enumerate("-PRP-SRS-", 1))


def test_it_reads_a_file(referee, tmp_path):
    (tmp_path / "cases").write_text(CASES)
    assert referee("", str(tmp_path / "cases")) == (0, VERDICTS, "")


@pytest.mark.parametrize(
    "data",
    [
        CASES.replace("\n", "\r\n"),
        CASES.replace("\n", "\r"),
        CASES.rstrip(),
        CASES.lower(),
        CASES.encode("utf-8-sig"),
        CASES.encode("utf-16"),
        CASES.encode("utf-32"),
        "\n 3 \n\nR\t \tS\n \nP,P\n\nP , S\n\n",
        CASES.encode("utf-16-le"),
        '"3";\r\n"R";"S"\r\nP;P\r\nP;S\r\n\x1a',
        "3,\nRock,Scissors\npaper\xa0P\nP,S\n,\n",
    ],
)
def test_it_takes_the_cases_however_they_were_saved(referee, data):
    assert referee(data) == (0, VERDICTS, "")


def test_no_cases_give_no_output(referee):
    assert referee("0\n") == (0, "", "")


@pytest.mark.parametrize(
    ("game", "case", "winner"), [("rpsls", "K L", "L"), ("rpsls", "Spock S", "K"), ("rps7", "6 0", "0")]
)
def test_it_judges_more_shapes(referee, game, case, winner):
    assert referee(f"1\n{case}\n", "--game", game) == (0, f"Case #1: {winner}\n", "")


@pytest.mark.parametrize(
    ("data", "message"),
    [
        ("", "line 1: the input must start with the count of cases, but it is empty"),
        ("\nR S\n", "line 2: the input must start with the count of cases, not 'R S'"),
        ("-1\n", "line 1: the input must start with the count"),
        ("2\nR S\n\nR X\n", "line 4: 'X' is not a shape of rps: use R, P, S"),
        ("1\nR K\n", "line 2: 'K' is not a shape of rps: for Spock and lizard, add --game rpsls"),
        ("1\n1 2\n", "line 2: '1' is not a shape"),
        ("1\nR P S\n", "line 2: a case is two shapes, not 'R P S'"),
        ("1\r\nRP\r\n", "line 2: a case is two shapes, not 'RP'"),
        ("2\nR S\n", "line 1: the count of cases is 2, but the input has 1"),
        ("1\nR S\nS R\n", "line 3: one case too many: the count in line 1 is 1"),
        (b"1\nR \xff\x1b[2J\n", "line 2: 'ÿ\\x1b[2J' is not a shape"),
    ],
)
def test_bad_input_names_the_line_and_prints_no_verdict(referee, data, message):
    status, output, errors = referee(data)
    assert (status, output) == (2, "")
    assert errors.startswith(f"undercut: {message}")


def test_memory_does_not_grow_with_the_input(tmp_path, capfd):
    def peak(count):
        (tmp_path / "cases").write_text(f"{count}\n" + "rock scissors\n" * count)
        tracemalloc.start()
        try:
            assert main(["referee", str(tmp_path / "cases")]) == 0
            return tracemalloc.get_traced_memory()[1]
        finally:
            tracemalloc.stop()

    small = peak(10_000)
    assert peak(50_000) < 1.5 * small
    assert capfd.readouterr().out.endswith("Case #50000: R\n")
