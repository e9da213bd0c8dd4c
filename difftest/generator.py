"""Writes a whole program from the grammar: its blocks, line numbers, variables, keys and seed."""

import re
from collections import defaultdict
from itertools import accumulate, cycle
from random import Random

from difftest.grammar import Expander, Rules, damage, read_rules
from difftest.pokes import with_pokes
from difftest.program import Line, Program
from emu.listing.program import LONGEST_BODY, typed_body

LINE_BREAK = " \\ "
DAMAGED_SHARE = 0.2  # of programs get a slip that nothing traps
TYPING_SHARE = 0.5  # of those that read no keys are followed by statements typed at the prompt

_BLOCKS = 6, 14
_LONGEST_LISTING = 4000  # characters, so that the program and its variables end below the hi-res pages
_ROOM_FOR_NUMBERS = 20  # bytes of a line, for what its labels will become
_REPLIES = 40
_TYPED_LINES, _LONGEST_TYPED = 5, 230
_ENTERS_THE_MONITOR = re.compile(r"CALL -(151|155|167)")
_COUNTERS = [letter + digit for digit in "0123456789" for letter in "IJLUVH"]
_LABEL = re.compile(r"@[a-z]\d+_")
_LEADING_LABELS = re.compile(rf"(?:{_LABEL.pattern} )*")
_COUNTER = re.compile(r"~[a-z]\d+_")
_CONTROL_KEY = re.compile(r"\^(.)")
_READS_KEYS = re.compile(r"INPUT|GET|-16384|CALL -(756|657|662)|,12:POKE \d+,253")  # the last is JSR $FD0C


def generate(seed: int, index: int) -> Program:
    """Write one program of a series. It depends on nothing but the two numbers and the grammar."""
    random = Random(f"{seed}/{index}")
    expander = Expander(random, _with_a_taste(read_rules(), random))
    rows = _rows(expander, "prologue", _LONGEST_LISTING)
    for _ in range(random.randint(*_BLOCKS)):
        if (room := _LONGEST_LISTING - sum(map(len, rows))) > 0:
            rows += _rows(expander, "outer-block", room + LONGEST_BODY)
    rows += _rows(expander, "epilogue", _LONGEST_LISTING)
    program = Program(_numbered(rows, random), seed=random.choice([None, random.randrange(1, 1_000_000)]))
    if random.random() < DAMAGED_SHARE:
        late = random.randrange(len(rows) // 2, len(rows))
        program = program.with_text(late, damage(program.lines[late].text, random))
    if _READS_KEYS.search(program.listing):
        # The Monitor would take the replies that are left over, and show the ROM's scratch cells.
        lines = (line._replace(text=_ENTERS_THE_MONITOR.sub("END", line.text)) for line in program.lines)
        program = program._replace(lines=tuple(lines))
        return program._replace(keys=_keys(expander, "reply", _REPLIES))
    if _ENTERS_THE_MONITOR.search(program.listing):
        return program._replace(typed=f"7000L\n7000\n{_keys(expander, 'monitor-line', _TYPED_LINES)}\x03\n")
    if random.random() < TYPING_SHARE:
        typed = (_rows(expander, "direct", _LONGEST_TYPED)[0] for _ in range(_TYPED_LINES))
        return program._replace(typed="".join(f"{line}\n" for line in typed))
    return program


def _with_a_taste(rules: Rules, random: Random) -> Rules:
    """Favour a few kinds of block in each program, so that rare kinds also meet each other."""
    return rules | {
        "block": {choice: weight * random.choice([1, 1, 1, 6]) for choice, weight in rules["block"].items()}
    }


def _rows(expander: Expander, rule: str, room: int) -> list[str]:
    """Return the lines of a rule, drawn again until they fit."""
    while True:
        text = with_pokes(expander.rule(rule))
        rows = text.split(LINE_BREAK)
        if len(text) <= room and all(map(_fits_a_line, rows)):
            return rows


def _fits_a_line(row: str) -> bool:
    longest = LONGEST_BODY - _ROOM_FOR_NUMBERS
    return len(row) <= longest or len(typed_body(row)) <= longest


def _numbered(rows: list[str], random: Random) -> tuple[Line, ...]:
    """Number the lines, some with wide gaps, since GOTO's search depends on a number's high byte."""
    gaps = random.choice([[10], [10], [1, 5, 10], [10, 100, 250]])
    numbers = list(accumulate(random.choices(gaps, k=len(rows)), initial=random.choice([10, 100, 1000])))
    targets: dict[str, int] = {}
    texts = []
    for number, row in zip(numbers, rows, strict=False):
        text = _LEADING_LABELS.sub("", row, count=1)
        targets |= dict.fromkeys(row.removesuffix(text).split(), number)
        texts.append(text)
    counters: dict[str, str] = defaultdict(cycle(_COUNTERS).__next__)
    texts = [_LABEL.sub(lambda label: str(targets[label[0]]), text) for text in texts]
    texts = [_COUNTER.sub(lambda counter: counters[counter[0]], text) for text in texts]
    return tuple(map(Line, numbers, texts))


def _keys(expander: Expander, rule: str, count: int) -> str:
    replies = "".join(expander.rule(rule) for _ in range(count))
    return _CONTROL_KEY.sub(lambda key: chr(ord(key[1]) - 64), replies).replace("\r", "\n")
