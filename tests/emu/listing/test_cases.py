"""Files that were once misread or refused. Each stands for a kind of fault, and its kin follow it."""

import struct

import pytest

from emu import InputError, Machine
from emu.applesoft.tokens import Line, link
from emu.listing import read_listing
from emu.listing.escapes import listing_text
from tests.support import DATA, run

CASES = DATA / "loader"
ABC = '10 PRINT "A"\n20 PRINT "B"\n30 PRINT "C"\n'
LINES = read_listing(ABC).lines


def listed(source):
    return listing_text(read_listing(source).lines)


def notes(source):
    return "\n".join(read_listing(source).notes)


@pytest.mark.parametrize(
    ("name", "output"),
    [
        ("program-then-output.md", "10 PRINTS\n20 PRINTS\n30 PRINTS\n"),
        ("two-programs.md", "A\nB\nC\n"),
        ("page-number.txt", "A\nB\nC\nD\n"),
        ("superscript.bas", "9\n"),
        ("damaged-number.bas", "B\nC\n"),
        ("session-with-del.txt", "B\n"),
        ("title-like-an-archive.txt", "ROUND\n"),
        ("blank-rows-before-colon.bas", "A\nB\nC\n"),
        ("control-names.bas", "1\n"),
        ("code-after-the-end.tok", "OK!\n"),
        ("line-over-63999.tok", "RUNS\n"),
        ("one-line-odd-address.tok", "RUNS\n"),
        ("empty-with-spare-byte.tok", ""),
        ("placeholder-links.tok", "A\nB\n"),
        ("applesingle.as", "UNWRAPPED\n"),
    ],
)
def test_the_program_prints_what_it_should(name, output):
    result = run(Machine(), CASES / name)
    assert (result.stop, result.output) == ("end", output)


@pytest.mark.parametrize(
    ("name", "note"),
    [
        ("two-programs.md", "took the one at row 3, and to use another (at row 9), copy it"),
        ("row-numbers.txt", "the editor's number"),
        ("page-number.txt", "left out row 5"),
        ("superscript.bas", "in line 10: wrote ^2 for ²"),
        ("damaged-number.bas", "took S0 for the line number 50"),
        ("session-with-del.txt", "erased line 10"),
        ("control-names.bas", "control characters in line 10"),
    ],
)
def test_what_was_dropped_or_changed_is_named(name, note):
    assert note in notes(CASES / name)


def test_a_scan_that_cannot_be_loaded_is_sent_to_the_checker():
    with pytest.raises(InputError, match=r"line 20 holds ¥.*applesoft check"):
        read_listing(CASES / "ocr-strays.txt")


def test_a_web_page_keeps_the_middle_of_its_tests():
    lines = listed(CASES / "web-page.html").splitlines()
    assert (len(lines), lines[1]) == (5, '20 IF N < 1 OR N > 5 THEN PRINT "BAD": END')


@pytest.mark.parametrize(
    "page",
    [
        '<pre>10 IF A<B OR C>D THEN PRINT "X"\n20 END</pre>',
        '<html><title>5 END</title><![odd]><p>10 IF A&lt;B OR C&gt;D THEN PRINT "X"<br>20&nbsp;END</p>',
        '<div><pre class="a"><b>10</b> IF A<B OR C>D THEN PRINT &ldquo;X&rdquo;<br/>20 END</pre></div>',
        'Mine:\n<pre>\n10 IF A<B OR C>D THEN PRINT "X"\n20 END\n</pre>\n<p>Output:</p><pre>10 PRINTS</pre>',
    ],
)
def test_a_test_of_two_names_is_no_tag(page):
    assert listed(page) == '10 IF A < B OR C > D THEN PRINT "X"\n20 END\n'


@pytest.mark.parametrize(
    "text",
    [
        f"```\n{ABC}```\nIt prints:\n```\n1 PRINTS\n2 PRINTS\n3 PRINTS\n4 PRINTS\n```\n",
        f"First try\n```\n10 HOME\n```\nand then\n```\n{ABC}```\n",
        '```\n10 PRINT "A"\n```\nAdd:\n```\n20 PRINT "B"\n30 PRINT "C"\n```\nSee:\n```\n20 PRINT "B"\n```\n',
    ],
)
def test_blocks_are_joined_only_if_they_are_parts_of_one_program(text):
    assert listed(text) == ABC


def test_the_row_numbers_of_cat_are_left_out():
    assert listed(CASES / "row-numbers.txt") == '10 PRINT "A"\n20 GOTO 10\n'


@pytest.mark.parametrize("form", ["{} {}", "{:>4}  {}", "{}:{}", "{} | {}", "{}. {}", "{}\t{}"])
@pytest.mark.parametrize("first", [1, 98])
def test_an_editors_row_numbers_are_left_out_in_any_style(form, first):
    rows = ["MY PROGRAM", "", *ABC.splitlines()]
    assert listed("\n".join(form.format(*each) for each in enumerate(rows, first))) == ABC


def test_lines_numbered_in_ones_are_not_taken_for_row_numbers():
    assert listed("1 HOME\n2 0 END\n3 STOP\n") == "1 HOME\n3 STOP\n20 END\n"


@pytest.mark.parametrize(
    "page_break",
    ["\n10\n\n", "10\n\f", "\f10\n", "\n   - 10 -\n\n", "\nPage 10\n\n", "\n10 Apple Orchard\n\f"],
)
def test_a_page_number_or_a_running_head_changes_no_line(page_break):
    assert listed(ABC.replace("30 ", f"{page_break}30 ")) == ABC


def test_a_wrapped_number_after_a_blank_row_is_no_page_number():
    assert listed("10 IF A > 100 AND B < 100 THEN\n\n30\n20 END\n30 STOP\n").startswith(
        "10 IF A > 100 AND B < 100 THEN 30\n"
    )


def test_a_number_that_a_scanner_parted_from_its_statement_is_no_page_number():
    assert listed(ABC.replace("20 ", "\n20\n\n") + "40 END\n50 END\n") == ABC + "40 END\n50 END\n"


def test_any_superscript_is_a_power():
    assert listed("10 A = B¹⁰ + C⁻³") == "10 A = B ^ 10 + C ^ - 3\n"


@pytest.mark.parametrize(
    "before",
    [
        "]5 STOP\n]40 END\n]DEL 1,40\n",
        "]LIST\n5  STOP\n]NEW\n",
        "]5 STOP\n]LOAD OTHER\n]LIST\n",
        "40 STOP\nNEW\n",
        "5 STOP\nDEL 5,5\n",
    ],
)
def test_lines_that_a_command_erased_are_gone(before):
    assert listed(before + ABC) == ABC
    assert "erased line" in notes(before + ABC)


def test_a_new_at_the_very_end_erases_nothing():
    assert listed(f"]LIST\n{ABC}]NEW\n") == ABC


@pytest.mark.parametrize("title", ["GIF89 VIEWER", "WOZ1 TRIBUTE", "A2R2"])
def test_a_title_may_start_as_an_archive_does(title):
    assert listed(f"{title}\n{ABC}") == ABC


def test_blank_rows_add_no_spaces_to_a_remark():
    assert listed(CASES / "blank-rows-before-colon.bas").splitlines()[1].endswith("COLUMNS..: REM MORE")


def test_a_control_characters_name_stays_where_it_tells_the_user_a_key():
    text = '10  PRINT "<CTRL-D>CATALOG": PRINT "PRESS <CTRL-C> TO STOP"\n'
    assert listed(text) == '10 PRINT "␄CATALOG": PRINT "PRESS <CTRL-C> TO STOP"\n'


def test_a_control_characters_name_in_saved_text_is_the_programs_own():
    saved = '10 PRINT LEN ("<CTRL-G>")\n'
    assert listed(saved) == saved
    assert "as text in line 10" in notes(saved)


@pytest.mark.parametrize("body", [b"\xb2ME", b"\x97"])
def test_a_line_number_that_cannot_be_typed_survives_listing(body):
    lines = (*LINES, Line(65535, body))
    assert read_listing(listed(link(lines, 0x801))).lines == lines


def test_an_authors_signature_loads_from_another_listers_text():
    assert read_listing(f"{ABC}65535 REM ME\n").lines[-1].number == 65535


@pytest.mark.parametrize("count", [1, 3])
@pytest.mark.parametrize("with_length", [False, True])
@pytest.mark.parametrize("pointer", [b"\1\1", b"\xff\xff", b"\x21\x61"])
def test_links_may_hold_anything(count, with_length, pointer):
    image = b"".join(pointer + link([line], 0)[2:-2] for line in LINES[:count]) + b"\0\0"
    assert read_listing(struct.pack("<H", len(image)) * with_length + image).lines == LINES[:count]


@pytest.mark.parametrize("data", [b"\0\0", b"\0\0A", b"\2\0\0\0", b"\3\0\0\0A".ljust(256, b"\0")])
def test_an_empty_program_loads_however_it_was_saved(data):
    assert read_listing(data).image == b"\0\0"


def test_applesingle_may_hold_text_and_is_refused_if_cut_short():
    wrapped = b"\0\5\x16\0\0\2\0\0" + bytes(16) + struct.pack(">H3I", 1, 1, 38, len(ABC)) + ABC.encode()
    assert listed(wrapped) == ABC
    for size in (20, 30, 50):
        with pytest.raises(InputError, match=r"AppleSingle.*cut short"):
            read_listing(wrapped[:size])


def test_the_joiner_is_spared_a_book_of_prose(monkeypatch):
    from emu.listing import found

    seen, best_reading = [], found.best_reading
    monkeypatch.setattr(
        found, "best_reading", lambda rows, listed: seen.extend(rows) or best_reading(rows, listed)
    )
    assert listed(ABC + "\n" + "It was the best of times, and so on.\n" * 19_000) == ABC
    assert len(seen) < 50
