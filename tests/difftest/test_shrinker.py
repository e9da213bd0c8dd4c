from difftest.generator import generate
from difftest.program import Line, Program, statements
from difftest.shrinker import shrink


def program_of(*texts, **rest):
    return Program(tuple(Line(10 * number, text) for number, text in enumerate(texts, 1)), **rest)


def test_a_long_program_shrinks_to_the_word_that_matters():
    program = next(each for index in range(100) if "SQR" in (each := generate(0, index)).listing)
    small = shrink(program, lambda smaller: "SQR" in smaller.listing)
    assert len(program.lines) > 10
    assert ([line.text for line in small.lines], small.keys, small.seed) == (["SQR"], "", None)


def test_only_the_keys_and_the_seed_that_matter_are_kept():
    program = program_of("GET A$", keys="ABCDEFG", seed=5)
    small = shrink(program, lambda smaller: {"B", "F"} <= set(smaller.keys) and smaller.seed == 5)
    assert (small.keys, small.seed) == ("BF", 5)


def test_a_jump_to_a_line_that_is_cut_goes_to_the_next():
    def jumps_to_a_line(program):
        return any(f"10 GOTO {number}\n" in program.listing for number, _ in program.lines[1:])

    program = program_of("GOTO 20", "HOME", "STOP")
    small = shrink(program, lambda smaller: jumps_to_a_line(smaller) and "STOP" in smaller.listing)
    assert small.listing == "10 GOTO 30\n30 STOP\n"


def test_pokes_that_belong_together_are_kept_whole():
    program = program_of("HOME: POKE 768,169:POKE 769,1: PRINT")
    assert shrink(program, lambda smaller: "769" in smaller.listing).listing == "10 POKE 768,169:POKE 769,1\n"


def test_a_colon_in_quotes_or_in_a_keyword_parts_no_statements():
    assert statements('PRINT "A: B": HIMEM: 9000: END') == ['PRINT "A: B"', "HIMEM: 9000", "END"]
