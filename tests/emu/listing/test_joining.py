import random
import re

import pytest

from emu.listing import read_listing
from tests.emu.listing.wrapping import as_listed, cut, trimmed, word_wrapped
from tests.support import DATA, ROOT, recordings

SOURCES = [case["listing"] for case in recordings("language", "reports", "bench")]
WHOLE_PROGRAMS = [case["listing"] for case in recordings("language") if case["name"].startswith("whole/")]
WHOLE_PROGRAMS.append((ROOT / "basic" / "undercut.bas").read_text())


def lines(source):
    return read_listing(source).lines


def but_for_spaces(source):
    return [(number, body.replace(b" ", b"")) for number, body in lines(source)]


@pytest.mark.parametrize("indent", [0, 5])
def test_what_list_prints_loads_as_the_program_that_was_listed(indent):
    for source in SOURCES:
        assert lines(f"]LIST\n\n{as_listed(lines(source), indent)}\n]") == lines(source)


@pytest.mark.parametrize("indent", [0, 2, 5])
def test_list_output_needs_neither_its_prompt_nor_its_trailing_spaces(indent):
    for source in WHOLE_PROGRAMS:
        assert lines(trimmed(as_listed(lines(source), indent))) == lines(source)


def test_a_copied_screen_may_have_its_rows_padded():
    clean = lines(DATA / "listings" / "clean.bas")
    assert lines("".join(f"{row:40}\n" for row in as_listed(clean).splitlines())) == clean


def test_list_output_whose_double_spaces_were_squeezed_is_still_joined_in_mid_word():
    source = WHOLE_PROGRAMS[-1]
    squeezed = lines(re.sub(" +", " ", as_listed(lines(source), indent=0)))
    assert [(number, body.replace(b" ", b"")) for number, body in squeezed] == but_for_spaces(source)
    assert b'"I HAVE MADE MY SELECTION FOR ROUND "' in squeezed[5].body


def test_the_wrapping_helper_prints_what_the_rom_printed():
    listed = as_listed(lines(DATA / "listings" / "clean.bas"), indent=0)
    assert listed in (DATA / "listings" / "list-40-columns.txt").read_text()


@pytest.mark.parametrize("indent", [0, 3])
@pytest.mark.parametrize("width", [26, 32, 37, 40, 44, 50, 63, 72])
def test_a_magazine_may_wrap_at_any_width(width, indent):
    for source in WHOLE_PROGRAMS:
        assert but_for_spaces(word_wrapped(source, width, indent)) == but_for_spaces(source)


@pytest.mark.parametrize("width", [33, 40, 64])
def test_rows_cut_at_a_column_are_joined_without_a_space(width):
    for source in WHOLE_PROGRAMS[-4:]:
        assert lines(cut(source, width)) == lines(source)


@pytest.mark.parametrize(
    "wrapped",
    [
        '10 PRINT "YOU START THE GAME WITH\n15 NEW CARDS IN YOUR HAND, AND\nA COIN"\n20 END\n',
        "10 REM A GAME FOR ANY NUMBER FROM\n12 TO 20, WRITTEN ON A WET DAY LAST\nMAY\n20 END\n",
        "10 DATA 100, 200, 300, 400, 500,\n15, 16, 17\n20 END\n",
        "10 IF A > 100 AND B < 100 THEN\n30\n20 END\n30 STOP\n",
        "10 IF A > 100 AND B < 100 THEN\nRUN\n20 END\n",
        "10 PRINT A: PRINT B: FOR I = 1 TO\n15: NEXT\n20 END\n",
        "10 PRINT \"PLEASE TYPE IN THE WORD\n'YES' TO GO ON\"\n20 END\n",
    ],
)
def test_a_row_that_looks_like_something_else_can_still_carry_a_line_on(wrapped):
    first, _, rest = wrapped.partition("\n20 ")
    assert lines(wrapped) == lines(first.replace("\n", " ") + "\n20 " + rest)


def test_a_damaged_line_is_not_taken_for_the_rest_of_the_one_before():
    wrapped = '10 PRINT "ONE TWO THREE FOUR FIVE\nSIX SEVEN EIGHT NINE TEN, DONE";\n20 PRlNT "X"\n30 END\n'
    assert [line.number for line in lines(wrapped)] == [10, 20, 30]


def test_the_scan_has_the_lines_of_the_restored_listing():
    numbers = [line.number for line in lines(DATA / "as-scanned.txt")]
    assert numbers == [line.number for line in lines(ROOT / "basic" / "undercut.bas")]


@pytest.mark.parametrize("form", ["{}", "MY PROGRAM\n\n{}RUN\n", "{}\nTyped in from the May issue.\n"])
def test_lines_out_of_order_or_repeated_are_never_joined(form):
    shuffler = random.Random(1)
    for source in SOURCES:
        listing = read_listing(source)
        rows = [f"{line}\n" for line in listing.lines]
        rows += shuffler.choices(rows, k=2)
        shuffler.shuffle(rows)
        assert lines(form.format("".join(rows))) == listing.lines


def test_at_does_not_run_into_a_name_on_the_next_row():
    source = "402 IF OX <> BX OR OY <> BY THEN COLOR= 0: VLIN OY,OY + 1 AT OX\n410 END\n"
    assert "AT\n     OX" in (listed := trimmed(as_listed(lines(source))))
    assert lines(listed) == lines(source)


@pytest.mark.parametrize("start", ["17O PRINT", "170 1NPUT A", "170 P0KE 1,2", "l70 A = 1", "l7O GOTO 10"])
def test_a_line_whose_start_is_misread_is_not_joined_to_the_one_before(start):
    wrapped = f'150 PRINT "ONE TWO THREE FOUR FIVE\nSIX SEVEN"\n160 FOR I = 1 TO 9: PRINT I;: NEXT\n{start}\n'
    assert len(lines(wrapped + "180 END\n")) == 4
