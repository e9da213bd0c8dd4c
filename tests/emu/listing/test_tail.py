import pytest

from emu import InputError, Machine
from emu.cli import main
from emu.listing import read_listing
from emu.listing.escapes import listing_text
from emu.listing.tail import tail_in
from emu.scans import repair
from tests.emu.ui.desk import Desk
from tests.support import DATA, run

CASE = DATA / "loader" / "code-after-the-end.tok"
CODE = bytes.fromhex("A9CB20EDFD60")
IMAGE = read_listing("10 END").image


def saved(listing):
    return listing_text(listing.lines, listing.tail)


def test_machine_code_survives_list_and_tokenize(tmp_path):
    text, tokens = tmp_path / "listed.bas", tmp_path / "tokens"
    assert main(["list", str(CASE), "-o", str(text)]) == main(["tokenize", str(text), "-o", str(tokens)]) == 0
    assert tokens.read_bytes() == CASE.read_bytes()
    assert run(Machine(), text).output == "OK!\n"


def test_machine_code_survives_repair():
    text = saved(read_listing(CASE)).replace("30 PRINT", "30 PR1NT")
    assert repair(read_listing(text)).data == saved(read_listing(CASE)).encode()
    tokenized = read_listing(read_listing(text).image)
    assert read_listing(repair(tokenized).data).image == CASE.read_bytes()


def test_machine_code_moves_with_an_edited_program(machine):
    machine.load(CASE)
    machine.type('5 PRINT "SO ";\n30\n')
    machine.run()
    assert tail_in(machine.bus.memory) == CODE
    assert run(Machine(), listing_text(machine.program, tail_in(machine.bus.memory))).output == "SO OK"


def test_machine_code_survives_saving_from_the_window(machine, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    machine.load(CASE)
    Desk(machine).type("30\r", "F2", "mine.bas\r")
    assert run(Machine(), tmp_path / "mine.bas").output == "OK"


def test_a_typed_program_has_no_tail(machine):
    machine.load(CASE)
    machine.type("NEW\n10 A = 1\nLOMEM: 9000\nRUN\n")
    machine.run()
    assert tail_in(machine.bus.memory) == b""


@pytest.mark.parametrize("tail", [CODE + b"\0\0", bytes(40), bytes(range(256)) * 9])
def test_the_length_that_dos_saved_tells_the_tail_from_the_rest_of_the_sector(tail):
    listing = read_listing(len(IMAGE + tail).to_bytes(2, "little") + IMAGE + tail + b"JUNK")
    assert listing.tail == read_listing(saved(listing)).tail == read_listing(listing.image).tail == tail


@pytest.mark.parametrize("data", [IMAGE + b"A", IMAGE.ljust(256, b"\0"), (IMAGE + b"A").ljust(128, b"\x1a")])
def test_a_spare_byte_and_padding_are_no_tail(data):
    assert read_listing(data).image == IMAGE


def test_a_program_with_no_tail_is_saved_as_version_1_was():
    version_1 = '10 PRINT "␄⟨Hi⟩": REM⟦A9FF⟧\n20 ⟦⟧\n30 ⟦31⟧\n'
    listing = read_listing(version_1)
    assert [line.body for line in listing.lines] == [b'\xba"\x04Hi":\xb2\xa9\xff', b"", b"1"]
    assert saved(listing) == version_1


@pytest.mark.parametrize(
    ("change", "message"),
    [(("version 2", "version 3"), "needs a later release"), (("ED", ""), "says that 6 bytes.* but 5 do")],
)
def test_a_tail_that_cannot_be_read_whole_is_refused(change, message):
    with pytest.raises(InputError, match=message):
        read_listing(saved(read_listing(CASE)).replace(*change))


def test_a_tail_must_fit_in_memory():
    with pytest.raises(InputError, match="does not fit in 48K"):
        read_listing(IMAGE + CODE * 8000)
