import json
import shutil

import pytest

from benchmarks import scanner, scans
from emu.cli import main
from emu.scans import check, read_scan, repair
from tests.support import DATA

SCANS = json.loads((DATA / "scans.json").read_text(encoding="utf-8"))  # what tesseract read


def errors(text):
    found = [each for each in check(read_scan(text)) if each.severity == "error"]
    return [(each.line, each.text[each.start : each.end]) for each in found]


def test_most_lines_that_tesseract_damaged_are_flagged_and_repair_harms_none():
    lines = [
        line for page in SCANS for scan in page["scans"] for line in scans.outcomes(page["listing"], scan)
    ]
    spoiled = [line for line in lines if line.damaged]
    assert len(spoiled) > 150
    assert sum(line.flagged for line in spoiled) / len(spoiled) > 0.85
    assert sum(line.repaired for line in spoiled) > 15
    assert [line for line in lines if line.harmed] == []


def test_the_benchmark_counts_a_wrong_repair_as_harm_and_an_unseen_slip_as_missed():
    harmed, missed = scans.outcomes("10 A = 15\n20 B = 4\n", "10 A = 1O\n20 B = 7\n")
    assert (harmed.harmed, missed.damaged, missed.flagged) == (True, True, False)


@pytest.mark.skipif(not shutil.which("tesseract"), reason="needs tesseract")
def test_the_benchmark_scans_a_page():
    try:
        text = scanner.scan('10 PRINT "HELLO"\n20 GOTO 10\n', scanner.FONTS[0])
    except OSError:
        pytest.skip("needs the font")
    assert "HELLO" in text


def test_check_shows_a_stray_character_and_a_broken_number_and_exits_1(capsys):
    assert main(["check", str(DATA / "loader" / "ocr-strays.txt")]) == 1
    shown = capsys.readouterr().out
    assert "20 Y=Y¥+1\n          ^" in shown
    assert "3@ PRINT Y\n    ^^" in shown


def test_a_row_with_a_misread_number_does_not_vanish_into_a_remark():
    assert errors((DATA / "loader" / "damaged-number.bas").read_bytes()) == [(50, "S0")]


@pytest.mark.parametrize(
    ("row", "error"),
    [
        ("20 A = ©", (20, "©")),
        ("20 IF 0 THEN £", (20, "£")),
        ("2© HOME", (2, "2©")),
        ("l5 HOME", (15, "l5")),
        ("Z0 A = 2", (20, "Z0")),
        ("~20 HOME", (20, "~20")),
        ("200000 HOME", (200000, "200000")),
        ("PRINT A", (10, "PRINT")),
        (f"20 REM{'X' * 257}", (20, "XXX")),
    ],
)
def test_damage_that_stops_a_load_is_a_finding_and_survives_repair(row, error):
    text = f'10 A = 1\n{row}\n30 PRINT "THIS ROW IS THE WIDEST OF THE SOUND ONES":A\n'
    assert set(errors(text)) == {error, (30, ":")}
    data, _, left = repair(read_scan(text))
    assert data.count(b"\n") == 3
    assert data.endswith(b'";A\n')
    assert (row.encode() in data) == any(each.severity == "error" for each in left)


@pytest.mark.parametrize(
    "row",
    [
        "20 A = B(1I)",
        "20 A = 10O",
        '20 PRINT "=";:; NEXT',
        "20 C = 1:A = ©",
        "20 I10 = 1: IF I THEN 110 A = 2",
        "20 O = 1:D = O:0 = D",
    ],
)
def test_what_may_be_a_doubled_character_or_a_variable_is_not_repaired(row):
    _, made, left = repair(read_scan(f"10 FOR I = 1 TO 2:B(I) = 1\n{row}\n"))
    assert (made, left[0].severity) == ([], "error")
