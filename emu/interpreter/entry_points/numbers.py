"""Entry points of the floating-point package.

It works on two numbers in the zero page: the accumulator (FAC), which gets each result, and the argument
(ARG). A number in memory is given by its address in Y and A.
"""

from collections.abc import Callable
from math import copysign, floor, ldexp, log, pi, sqrt

from emu.applesoft import floats, functions
from emu.applesoft.memory import ACCUMULATOR, GUARD_BYTE, RND_SEED, STACK_PAGE, TEXT_POINTER, set_word, word
from emu.applesoft.numerals import scan_number
from emu.cpu.core import Registers
from emu.interpreter import console
from emu.interpreter.entry_points.parts import address_in, byte_at, nothing, returns
from emu.interpreter.runtime import EntryPoint, Runtime
from emu.interpreter.usr import read_accumulator, write_accumulator

_ARGUMENT, _SIGNS_DIFFER = 165, 171
_SIGN = 5  # after the exponent and the mantissa
_FIRST_SPARE, _SECOND_SPARE = 147, 152  # (TEMP1, TEMP2)

# The numbers whose addresses in the ROM were published, for programs to work with.
_CONSTANTS = {0xE913: 1.0, 0xE92D: sqrt(0.5), 0xE932: sqrt(2), 0xE937: -0.5, 0xE93C: log(2), 0xEA50: 10.0}
_CONSTANTS |= {0xED14: 1e9, 0xEE64: 0.5, 0xEEDB: 1 / log(2), 0xF066: pi / 2, 0xF06B: 2 * pi, 0xF070: 0.25}

_AFTER_LOADING = returns(byte_at(ACCUMULATOR), a=byte_at(ACCUMULATOR), y=0)


def _in_memory(rt: Runtime, given: Registers) -> float:
    address = address_in(given)
    if address in _CONSTANTS:
        return floats.load(floats.packed(_CONSTANTS[address]))
    return floats.load(bytes(rt.bus.read(address + offset & 0xFFFF) for offset in range(5)))


def _argument(ram: bytearray) -> float:
    size = ldexp(int.from_bytes(ram[_ARGUMENT + 1 : _ARGUMENT + _SIGN]), ram[_ARGUMENT] - 160)
    return (-size if ram[_ARGUMENT + _SIGN] >= 128 else size) if ram[_ARGUMENT] else 0.0


def _unpack(ram: bytearray, address: int, value: float) -> None:
    """Spread a stored number over six bytes. The sign's byte is a copy of the first of the mantissa."""
    exponent, first, *rest = floats.packed(value)
    ram[address : address + 6] = exponent, first | 0x80, *rest, first


def _load(rt: Runtime, given: Registers) -> None:
    _unpack(rt.ram, ACCUMULATOR, _in_memory(rt, given))
    rt.ram[GUARD_BYTE] = 0


def _load_argument(rt: Runtime, given: Registers) -> None:
    _unpack(rt.ram, _ARGUMENT, _in_memory(rt, given))
    rt.ram[_SIGNS_DIFFER] = rt.ram[_ARGUMENT + _SIGN] ^ rt.ram[ACCUMULATOR + _SIGN]


def _round(rt: Runtime, given: Registers) -> None:
    write_accumulator(rt.ram, floats.rounded(read_accumulator(rt.ram)))


def _stores(address: Callable[[Registers], int]) -> EntryPoint:
    def act(rt: Runtime, given: Registers) -> None:
        _round(rt, given)
        start = address(given)
        for offset, byte in enumerate(floats.packed(read_accumulator(rt.ram))):
            rt.bus.write(start + offset & 0xFFFF, byte)
        rt.wrote(start, start + 5)

    return EntryPoint(act, _AFTER_LOADING)


def _to_argument(rt: Runtime, given: Registers) -> None:
    _round(rt, given)
    rt.ram[_ARGUMENT : _ARGUMENT + 6] = rt.ram[ACCUMULATOR : ACCUMULATOR + 6]


def _from_argument(rt: Runtime, given: Registers) -> None:
    rt.ram[ACCUMULATOR : ACCUMULATOR + 6], rt.ram[GUARD_BYTE] = rt.ram[_ARGUMENT : _ARGUMENT + 6], 0


def _function(function: Callable[[float], float]) -> EntryPoint:
    return EntryPoint(lambda rt, _: write_accumulator(rt.ram, function(read_accumulator(rt.ram))))


def _operator(
    operate: Callable[[float, float], float], from_memory: bool = False, has_its_sign_ready: bool = False
) -> EntryPoint:
    """The argument is on the left. To multiply or divide, the caller must have compared the signs."""

    def act(rt: Runtime, given: Registers) -> None:
        ram = rt.ram
        if from_memory:
            _load_argument(rt, given)
        result = operate(_argument(ram), read_accumulator(ram))
        write_accumulator(ram, copysign(result, 127.5 - ram[_SIGNS_DIFFER]) if has_its_sign_ready else result)

    return EntryPoint(act)


def _sign(value: float) -> int:
    return (value > 0) - (value < 0)


def _tells(order: Callable[[Runtime, Registers], int]) -> EntryPoint:
    def byte(rt: Runtime, given: Registers) -> int:
        return order(rt, given) & 0xFF

    return EntryPoint(nothing, returns(byte, a=byte))


def _to_whole_bytes(rt: Runtime, given: Registers) -> None:
    rt.ram[ACCUMULATOR + 1 : ACCUMULATOR + 5] = (floor(read_accumulator(rt.ram)) % 2**32).to_bytes(4)


def _from_two_bytes(rt: Runtime, given: Registers) -> None:
    """The first two bytes of the mantissa are the size, X is the exponent, and no carry makes it negative."""
    size = int.from_bytes(rt.ram[ACCUMULATOR + 1 : ACCUMULATOR + 3])
    write_accumulator(rt.ram, ldexp(size if given.p & 1 else -(-size % 0x10000), min(given.x, 254) - 144))


def _random(rt: Runtime, given: Registers) -> None:
    value = functions.rnd(floats.load(rt.ram, RND_SEED), read_accumulator(rt.ram))
    floats.store(rt.ram, RND_SEED, value)
    write_accumulator(rt.ram, value)


def _scan(rt: Runtime, given: Registers) -> None:
    value, end = scan_number(rt.ram, word(rt.ram, TEXT_POINTER))
    set_word(rt.ram, TEXT_POINTER, end)
    write_accumulator(rt.ram, value)


def _spell(rt: Runtime, given: Registers) -> None:
    text = rt.spell(read_accumulator(rt.ram)) + b"\0"
    rt.ram[STACK_PAGE : STACK_PAGE + len(text)] = text


ENTRY_POINTS = {
    0xEAF9: EntryPoint(_load, _AFTER_LOADING),  # (MOVFM)
    0xE9E3: EntryPoint(_load_argument, _AFTER_LOADING),  # (CONUPK)
    0xEB2B: _stores(lambda given: given.y << 8 | given.x),  # (MOVMF)
    0xEB23: _stores(lambda given: given.x),  # (MOVML)
    0xEB21: _stores(lambda _: _FIRST_SPARE),  # (MOV1F)
    0xEB1E: _stores(lambda _: _SECOND_SPARE),  # (MOV2F)
    0xEB53: EntryPoint(_from_argument, returns(0, a=byte_at(ACCUMULATOR), x=0)),  # (MOVFA)
    0xEB63: EntryPoint(_to_argument, returns(0, a=byte_at(ACCUMULATOR), x=0)),  # (MOVAF)
    0xEB72: EntryPoint(_round),  # (RNDB)
    0xE7BE: _operator(floats.add, from_memory=True),  # (FADD)
    0xE7C1: _operator(floats.add),  # (FADDT)
    0xE7A7: _operator(floats.subtract, from_memory=True),  # (FSUB)
    0xE7AA: _operator(floats.subtract),  # (FSUBT)
    0xE97F: _operator(floats.multiply, from_memory=True),  # (FMULT)
    0xE982: _operator(floats.multiply, has_its_sign_ready=True),  # (FMULTT)
    0xEA66: _operator(floats.divide, from_memory=True),  # (FDIV)
    0xEA69: _operator(floats.divide, has_its_sign_ready=True),  # (FDIVT)
    0xEE97: _operator(functions.power),  # (FPWRT)
    0xE7A0: _function(lambda x: floats.add(0.5, x)),  # (FADDH)
    0xEA39: _function(lambda x: floats.multiply(10.0, floats.rounded(x))),  # (MUL10)
    0xEA55: _function(lambda x: floats.divide(abs(floats.rounded(x)), 10.0)),  # (DIV10)
    0xE84E: _function(lambda _: 0.0),  # (ZEROFAC)
    0xEED0: _function(lambda x: -x),  # (NEGOP)
    0xEBAF: _function(abs),  # (ABS)
    0xEB90: _function(lambda x: float(_sign(x))),  # (SGN)
    0xEC23: _function(floats.whole_part),  # (INT)
    0xEE8D: _function(functions.sqr),  # (SQR)
    0xE941: _function(functions.log),  # (LOG)
    0xEF09: _function(functions.exp),  # (EXP)
    0xEFEA: _function(functions.cos),  # (COS)
    0xEFF1: _function(functions.sin),  # (SIN)
    0xF03A: _function(functions.tan),  # (TAN)
    0xF09E: _function(functions.atn),  # (ATN)
    0xEFAE: EntryPoint(_random),  # (RND)
    0xEB82: _tells(lambda rt, _: _sign(read_accumulator(rt.ram))),  # (SIGN)
    0xEBB2: _tells(
        lambda rt, given: -floats.compare(_in_memory(rt, given), read_accumulator(rt.ram))
    ),  # (FCOMP)
    0xEB93: EntryPoint(lambda rt, given: write_accumulator(rt.ram, float((given.a ^ 128) - 128))),  # (FLOAT)
    0xEBA0: EntryPoint(_from_two_bytes),  # (FLO2)
    0xEBF2: EntryPoint(_to_whole_bytes),  # (QINT)
    0xEC4A: EntryPoint(_scan),  # (FIN)
    0xED34: EntryPoint(_spell, returns(1, a=0, y=STACK_PAGE >> 8)),  # (FOUT)
    0xED2E: EntryPoint(lambda rt, _: console.write(rt, rt.spell(read_accumulator(rt.ram)))),  # (PRNTFAC)
}
