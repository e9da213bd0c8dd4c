import zlib

import pytest

from emu import InputError, Machine
from emu.listing import read_listing
from tests.support import DATA, recordings, run

FORMS = sorted((DATA / "listings").iterdir())
CLEAN = (DATA / "listings" / "clean.bas").read_text()
TYPOGRAPHIC = (DATA / "listings" / "word-processor.txt").read_text(encoding="utf-8")
IMAGE = (DATA / "listings" / "tokenized#fc0801").read_bytes()


def texts(source):
    return [str(line) for line in read_listing(source).lines]


def test_every_recorded_program_is_tokenized_as_the_rom_did_it():
    for case in recordings("language", "reports", "bench"):
        listing = read_listing(case["listing"])
        assert zlib.crc32(listing.image) == case["crc32"]["program"], case["name"]
        assert bool(listing.notes) == (len(listing.typed) > len(listing.lines)), case["name"]


@pytest.mark.parametrize("path", FORMS, ids=lambda path: path.name)
def test_each_saved_form_is_the_same_program(path):
    assert read_listing(path).image == IMAGE


def test_the_saved_forms_run_to_the_same_screen():
    screens = [run(Machine(), path).screen for path in FORMS]
    assert len(screens) == 14
    assert "DONE" in screens[0]
    assert all(screen == screens[0] for screen in screens)


@pytest.mark.parametrize("ending", ["\n", "\r", "\r\n", "\r\r\n", "\n\r"])
@pytest.mark.parametrize(
    "encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252", "mac_roman"]
)
def test_any_usual_encoding_and_line_ending_will_do(encoding, ending):
    assert read_listing(TYPOGRAPHIC.replace("\n", ending).encode(encoding)).image == IMAGE


@pytest.mark.parametrize(
    "form",
    [
        "3D TABLES\nBY ME\n\n{}",
        "1982 BY A. READER\nTIMES TABLES\n{}",
        "5 TIMES TABLES\n==============\n{}",
        "{}\nThat is all. Have fun!\n2 players can take turns\n",
        "{}RUN\n3 6 9 12 15 45\nDONE\n",
        "{}]RUN\n3     6     9\n7 ON TOP\n]SAVE TABLES\n]",
        "]NEW\n]5 STOP\n]NEW\n]{}",
        "# Tables\n\n1. Type this in:\n\n```\n{}```\n\nIt prints:\n\n~~~\n3 6 9\n~~~\n",
        "[code]\n{}[/code]\n",
        "' a comment\n{}// another\nSAVE TABLES\n",
        "\x1b[32m{}\x1b[0m",
        "{}\x1a",
        "{}\0\0\0\0",
        "\f\n{}\f",
    ],
)
def test_what_surrounds_the_program_is_left_out(form):
    assert read_listing(form.format(CLEAN)).image == IMAGE


def test_a_web_page_gives_up_its_preformatted_text():
    page = "<html><h1>1 game</h1><pre>10 IF A&lt;1 THEN <b>PRINT</b> &quot;X&quot;\n20 END</pre></html>"
    assert texts(page) == ['10 IF A < 1 THEN PRINT "X"', "20 END"]


@pytest.mark.parametrize("after", ["RUN", "# the end", "' the end"])
@pytest.mark.parametrize("last", ["REM THE LONGEST LINE", 'PRINT "THE LONGEST LINE', "DATA THE LONGEST LINE"])
def test_a_command_or_comment_does_not_become_part_of_the_last_line(last, after):
    assert texts(f"10 END\n20 {last}\n{after}\n") == ["10 END", f"20 {last}"]


def test_a_plain_file_loads_as_if_typed():
    listing = read_listing('30 print "b`~" \n10 REM x  \n2 0 END\n30 PRINT "{c}\n40 STOP\n40\n')
    assert [str(line) for line in listing.lines] == ["10 REM X  ", "20 END", '30 PRINT "[C]']
    assert listing.notes == (
        "kept only the last version of line 30",
        "left out line 40, since a number alone on its row deletes a line",
    )


def test_a_tab_is_a_space_except_in_quotes():
    assert read_listing('\t10\tPRINT\t"A\tB"\n').lines[0].body == b'\xba"A\tB"'


def test_mathematical_signs_and_accents_become_plain():
    assert texts('10 IF A ≠ B ↑ 2 THEN PRINT "café…"') == ['10 IF A < > B ^ 2 THEN PRINT "CAFE..."']


def test_each_comparison_sign_keeps_its_direction():
    program = "10 PRINT 1 ≤ 2;2 ≤ 1;2 ≤ 2;1 ≥ 2;2 ≥ 1;2 ≥ 2;1 ≠ 2;2 ≠ 2"
    assert run(Machine(), program).output == "10101110\n"


def test_a_character_with_no_likeness_is_a_question_mark_in_a_string_and_refused_in_code():
    listing = read_listing('10 PRINT "€5"')
    assert (str(listing.lines[0]), listing.notes) == (
        '10 PRINT "?5"',
        ("put ? for characters that the Apple lacks in line 10",),
    )
    with pytest.raises(InputError, match="line 20 holds"):
        read_listing("20 PRINT €5")


def test_a_line_number_scanned_as_letters_is_read_with_a_note():
    listing = read_listing("90 HOME\nl0O PRINT\n110 END\n")
    assert [line.number for line in listing.lines] == [90, 100, 110]
    assert listing.notes == ("took l0O for the line number 100",)


def test_a_statement_that_belongs_to_no_line_is_named():
    with pytest.raises(InputError, match=r"row 3 .* line 20: PRINT A"):
        read_listing('10 PRINT "A ROW THAT IS MUCH LONGER THAN THE NEXT"\n20 A = 1\nPRINT A\n30 END\n')


def test_guesses_are_noted_by_line():
    assert read_listing(DATA / "listings" / "magazine-wrapped.txt").notes == (
        "joined the wrapped rows of lines 20, 40 and 50",
        "took a row that starts with digits for the rest of lines 40 and 50",
        "check the spaces where a string was wrapped in line 20",
    )
