import json

import pytest

from emu import Machine
from emu.applesoft.tokens import Line, link
from emu.listing import read_listing
from emu.scans import check, repair
from pyundercut.cli import main as undercut
from tests.support import DATA, recordings, run

SCAN = read_listing(DATA / "as-scanned.txt")


def lines_with(severity, findings):
    return {finding.line for finding in findings if finding.severity == severity}


def test_the_scan_has_errors_in_five_lines_and_warnings_in_four():
    assert lines_with("error", check(SCAN)) == {4, 5, 7, 8, 100}
    assert lines_with("warning", check(SCAN)) == {2, 230, 250, 1000}


def test_repairing_the_scan_leaves_only_its_warnings():
    data, made, left = repair(SCAN)
    assert (len(made), lines_with("error", left)) == (9, set())
    assert left == check(read_listing(data))
    assert b'8 VTAB 15: PRINT TAB( 5);"YOUR CHOICE"; TAB( 25);"MY CHOICE"\n' in data


def test_the_repaired_scan_plays_a_recorded_game(tmp_path, capsys):
    game = next(game for game in recordings("undercut") if game["program"] == "original" and game["seed"])
    (path := tmp_path / "repaired.bas").write_bytes(repair(SCAN).data)
    undercut(
        ["replay", "--listing", str(path), "--seed", str(game["seed"]), "--moves", game["moves"], "--json"]
    )
    played = json.loads(capsys.readouterr().out)
    assert (played["computer"], played["scores"]) == (game["computer"], game["scores"])


def test_no_recorded_program_that_ran_without_an_error_comes_out_different():
    for case in recordings("language", "reports", "bench"):
        data, made, _ = repair(listing := read_listing(case["listing"]))
        if not made:
            assert read_listing(data).image == listing.image, case["name"]
        elif case["stop"] != "error":
            result = run(Machine(), data, case.get("keys", ""), case.get("seed"))
            assert result.output == case["output"], case["name"]


def test_lines_that_a_sound_program_never_comes_to_are_left_alone():
    assert repair(read_listing('10 STOP\n10 LIST : END\n20 PRINT "A":"B"\n')).made == []


@pytest.mark.parametrize("text", ["20 LI64000\n", "20 LI6\n"])
def test_no_repair_runs_on_into_the_line_number(text):
    assert repair(read_listing(text)).data == text.encode()


def test_a_line_that_a_misread_number_hid_is_kept():
    data, _, left = repair(read_listing("1O0 PRINT 1\n1O5 PRINT 2\n110 END\n110 STOP\n"))
    assert data == b"100 PRINT 1\n105 PRINT 2\n110 END\n110 STOP\n"
    assert [finding.line for finding in left] == [110]


def test_a_tokenized_file_is_repaired_as_text_with_its_odd_bytes_intact():
    lines = [Line(10, b'\xba"hi\x04":"B"')]
    assert read_listing(repair(read_listing(link(lines, 0x801))).data).lines == (
        Line(10, b'\xba"hi\x04";"B"'),
    )


@pytest.mark.parametrize("body", [b"\x97", b'\xba"A":"B"'])
def test_tokenized_lines_out_of_order_keep_their_order(body):
    lines = read_listing(repair(read_listing(link([Line(20, body), Line(10, b"\x97")], 0x801))).data).lines
    assert lines == (Line(20, body.replace(b":", b";")), Line(10, b"\x97"))
