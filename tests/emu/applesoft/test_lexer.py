import pytest
from hypothesis import given
from hypothesis import strategies as st

from emu.applesoft import lexer
from emu.applesoft.tokens import Zone, tokenize
from emu.listing import fragments, read_listing
from emu.listing.escapes import line_text
from emu.scans import check, dialects

PIECES = st.lists(st.sampled_from(['"', ":", ",", " ", "REM", "R E M", "DATA", "FOR", "EM", "A", "?"]))


@pytest.mark.parametrize(
    ("text", "code"),
    [
        ('PRINT "A:B";C', "PRINT _____;C"),
        ('PRINT "REM":END', "PRINT _____:END"),
        ('data 1,"A:B":end', "____________:end"),
        ('DATA "A:B', "_________"),
        ('A = 1: R E M "X": END', "A = 1: ______________"),
        ("FOR EM = 1 TO 2", "FOR EM = 1 TO 2"),
        ('¥ = "é"', "¥ = ___"),
    ],
)
def test_masking_hides_all_but_the_code(text, code):
    assert lexer.masked(text) == code.replace("_", '"')


def test_strings_are_found_in_code_and_data_but_not_in_remarks():
    text = 'A$ = "1""2": DATA "3:4": REM "5"'
    assert [text[start:end] for start, end in lexer.strings(text)] == ["1", "2", "3:4"]
    assert list(lexer.strings('? "OPEN')) == [(3, 7)]


@given(PIECES)
def test_a_line_ends_in_code_just_when_the_tokenizer_would_drop_a_space(pieces):
    text = "".join(pieces)
    body, _ = lexer.lex(text)
    assert (lexer.zones_before(body)[-1] is Zone.CODE) == (tokenize(f"{text} ".encode()) == body)


def messages(text):
    return [finding.message for finding in check(read_listing(text))]


class TestAQuotedColonDoesNotEndData:
    def test_for_the_joiner(self):
        assert fragments.ending('10 DATA "A:B",').zone is Zone.DATA
        assert fragments.ending('10 DATA "A:B').zone is Zone.STRING
        assert fragments.ending('10 DATA "A:B": IF X').unfinished

    def test_for_tabs(self):
        [line] = read_listing('10 DATA "A:\tB":\tEND').lines
        assert line.body == tokenize(b'DATA "A:\tB":END')

    def test_for_characters_that_the_apple_lacks(self):
        assert read_listing('10 DATA "A:B",¥').lines[0].body.endswith(b",?")

    def test_for_the_lister(self):
        [line] = read_listing('10 data "a:b",c: end', lower_case=True).lines
        assert line_text(line) == '10 DATA "⟨a⟩:⟨b⟩",⟨c⟩: END'

    def test_for_the_note_on_lower_case(self):
        assert read_listing('10 READ A$,B$\n20 DATA "A:B",ASC (q)').notes == ()
        assert read_listing('10 READ A$: PRINT ASC (A$)\n20 DATA "A:",q').notes

    def test_for_a_listing_that_is_in_capitals(self):
        [message] = messages('10 L = 5: PRINT L + l\n20 DATA "A:B",small')
        assert "is in lower case" in message

    def test_for_misprints(self):
        assert messages('10 DATA "A:B",--,3.') == []

    def test_for_names_in_a_statement_that_fails(self):
        assert any("Q is read but never set" in each for each in messages('10 ) DATA "A:B",Q\n20 PRINT Q'))

    def test_for_words_of_other_basics(self):
        assert dialects.foreign_word('DATA "A: ELSE"') is None

    def test_for_lost_quotes(self):
        assert "a quote is lost" in messages('10 DATA "A:B": PRINT "HELLO: GOTO 10')[0]
