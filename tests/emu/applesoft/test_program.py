from random import Random

from emu import Machine
from emu.applesoft import program
from emu.applesoft.program import LineEntry


def test_the_index_of_lines_changes_nothing():
    rng, entry = Random(1), LineEntry()
    quick = bytearray(Machine().ram)
    for _ in range(2000):
        if rng.random() < 0.1:
            program.delete_lines(quick, *sorted(rng.sample(range(60), 2)))
        plain, number, body = quick.copy(), rng.randrange(60), b"A" * rng.randrange(5)
        entry.enter(quick, number, body)
        slowly = LineEntry()
        slowly._index = lambda ram: False
        slowly.enter(plain, number, body)
        assert quick == plain


def test_a_typed_line_does_not_visit_all_the_others(monkeypatch):
    ram, entry, word, reads = bytearray(Machine().ram), LineEntry(), program.word, []
    for number in range(1000):
        entry.enter(ram, number, b"A")
    monkeypatch.setattr(program, "word", lambda *arguments: reads.append(1) or word(*arguments))
    entry.enter(ram, 500, b"AB")
    assert len(reads) < 20
