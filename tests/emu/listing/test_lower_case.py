import pytest

from emu import Machine
from emu.cli import main
from emu.listing import read_listing
from tests.support import DATA, run

CASE = DATA / "loader" / "lower-case-as-data.bas"


@pytest.mark.parametrize("title", ["", "My title\n"])
def test_strings_remarks_and_data_keep_their_case_and_code_does_not(title):
    [line] = read_listing(f'{title}10 print "a{{b}}";x$: data one,"t:o": y = 1: rem Note: z', True).lines
    assert str(line) == '10 PRINT "a{b}";X$: DATA one,"t:o":Y = 1: REM Note: z'


def test_a_program_that_reads_its_own_lower_case_works_or_gets_a_note():
    assert run(Machine(lower_case=True), CASE).screen[0].split() == ["113", "126"]
    assert read_listing(CASE, lower_case=True).notes == ()
    [note] = read_listing(CASE).notes
    assert "lines 10 and 20" in note
    assert "--lower-case" in note


@pytest.mark.parametrize(
    ("text", "matters"),
    [
        ('10 GET A$: IF A$ = "y" THEN END', True),
        ("10 READ A$: PRINT ASC (A$)\n20 DATA q", True),
        ('10 A$ = "fgh": POKE 768, ASC (A$)', True),
        ('10 PRINT "a9Zq": CALL 1024', True),
        ('10 print "Hello": input "Name?";n$: rem A greeting', False),
        ('10 READ A$:B$ = "Hello": PRINT A$;B$\n20 DATA Ann', False),
        ("10 REM Draws on the text page\n20 PRINT PEEK (1024)", False),
    ],
)
def test_the_note_comes_only_where_the_case_may_matter(text, matters):
    assert bool(read_listing(text).notes) == matters


def test_the_commands_keep_lower_case(tmp_path, capsys):
    (source := tmp_path / "in.bas").write_text('10 pr1nt "Hi␇"\n', encoding="utf-8")
    main(["repair", str(source), "--lower-case", "-o", str(text := tmp_path / "out.bas")])
    main(["tokenize", str(text), "--lower-case", "-o", str(tokens := tmp_path / "out")])
    capsys.readouterr()
    main(["list", str(tokens), "--lower-case"])
    main(["list", str(tokens)])
    assert capsys.readouterr().out == '10 PRINT "Hi␇"\n10 PRINT "⟨Hi⟩␇"\n'
