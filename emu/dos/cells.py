"""The addresses in DOS that programs use: cells (memory locations) to PEEK and POKE, and routines to call."""

from emu.applesoft.memory import CURRENT_LINE, HEAP, HIMEM, LAST_SLOT, PROMPT, set_word, word
from emu.disk.volume import NAME_LENGTH

DOS = range(0x9D00, 0xC000)

FIRST_BUFFER = 40192  # a program lowers this to make room for its own code
MODE = 43602  # a program POKEs 0 here to give a command straight after GET
TRUE_OUTPUT, TRUE_INPUT = 43603, 43605  # where characters go on to, and keys come from
MAXFILES = 43607
MON = 43614
LAST_LENGTH = 43616  # of the last LOAD or BLOAD
KEYWORDS = dict(zip("VDSLRBA", range(43622, 43636, 2), strict=True))  # the last value of each
LAST_NAME = 43637
COMMAND_CHARACTER, EXECUTING, LANGUAGE = 43698, 43699, 43702
VTOC_COPY = 46011
FILE_MANAGER_BLOCK, RWTS_BLOCK, DRIVE_TRAITS = 46523, 47080, 47099

MON_BITS = {"C": 64, "I": 32, "O": 16}
SLOT = 6

# Routines
OUTPUT, INPUT = 40637, 40577
WARM_START, COLD_START, RECONNECT = 40383, 40324, 43089
CATALOG, CLOSE_ALL, MAKE_BUFFERS = 42350, 41750, 42964
FILE_MANAGER, RWTS, RWTS_PROPER = 43773, 47029, 48384
BOOT, POWER_UP = 0xC000 + 0x100 * SLOT, 0xFAA6
PRODOS_CALL = 48896  # (MLI)

# Routines of our own, in places that real programs have no cause to call
GO_ON, AFTER_BRUN, IN_PRODOS = range(0xA971, 0xA974)

# Applesoft's and the Monitor's routines
BASIC_COLD_START, BASIC_PROMPT = 0xE000, 0xD43C
BASIC_ERROR, BASIC_STOP, BASIC_RELINK, BASIC_RUN = 0xD412, 0xD86E, 0xD4F2, 0xD566
BASIC_NEXT_STATEMENT = 0xD7D2
READ_KEY, TEXT_MODE, BARE_RETURN, MONITOR = 0xFD0C, 0xFB2F, 0xFF58, 0xFF65

CONNECTED = OUTPUT.to_bytes(2, "little") + INPUT.to_bytes(2, "little")  # the two hooks
APPLESOFT_PROMPT = ord("]") | 0x80
AFTER_RUN = 6  # what a typed RUN leaves in PROMPT

_JMP, _LDA, _LDY, _NOP, _RTS = 0x4C, 0xA9, 0xA0, 0xEA, 0x60
_JUMPS = {976: WARM_START, 979: COLD_START, 982: FILE_MANAGER, 985: RWTS, 1002: RECONNECT}
_JUMPS |= {1013: BARE_RETURN, 1016: MONITOR, 1019: MONITOR}  # for &, Ctrl-Y and a non-maskable interrupt
# What starting from slot 6 leaves in the text page's spare bytes, where programs look for the slot and the
# track. Also the jump that an interrupt takes, and the high byte of RWTS's last block.
_LEFT_BY_A_BOOT = {1528: 16 * SLOT, LAST_SLOT: BOOT >> 8, 1144: 18, 1144 + SLOT: 2 * 18, 1272: 4, 1784: 2}
_LEFT_BY_A_BOOT |= {1007: _JMP, 1022: MONITOR & 0xFF, 1023: MONITOR >> 8, 73: RWTS_BLOCK >> 8}
_FINDERS = {988: FILE_MANAGER_BLOCK, 995: RWTS_BLOCK}  # routines that return a block's address in A and Y
_POINTERS = {40206: FILE_MANAGER_BLOCK, 43713: RWTS_BLOCK, RWTS_BLOCK + 6: DRIVE_TRAITS}
_BUFFER_SIZE, _BUFFER_HEADER = 595, 38
_BUFFER_PARTS = (45, 301, 557)  # how far below its header are the work area, the list and the data
_USUAL_TOP = 40185


def install(ram: bytearray) -> None:
    """Fill in DOS's memory as it is after starting up. Where its code would be, there are zeros."""
    ram[DOS.start : DOS.stop] = bytes(len(DOS))
    for address, target in _JUMPS.items():
        put_jump(ram, address, target)
    for address, byte in _LEFT_BY_A_BOOT.items():
        ram[address] = byte
    for address, block in _FINDERS.items():  # programs tell that DOS is there by where these end
        ram[address : address + 7] = _LDA, block >> 8, _LDY, block & 0xFF, _NOP, _NOP, _RTS
    for address, target in _POINTERS.items():
        set_word(ram, address, target)
    set_word(ram, FIRST_BUFFER, _USUAL_TOP - _BUFFER_HEADER)
    ram[KEYWORDS["S"]], ram[KEYWORDS["D"]] = SLOT, 1
    ram[COMMAND_CHARACTER], ram[LANGUAGE] = 0x84, 64
    ram[RWTS_BLOCK : RWTS_BLOCK + 3] = ram[RWTS_BLOCK + 14 : RWTS_BLOCK + 17] = 1, 16 * SLOT, 1
    ram[DRIVE_TRAITS : DRIVE_TRAITS + 4] = 0, 1, 239, 216


def put_jump(ram: bytearray, address: int, target: int) -> None:
    ram[address] = _JMP
    set_word(ram, address + 1, target)


def make_buffers(ram: bytearray, count: int) -> None:
    """Reserve a buffer for each of `count` open files, and lower HIMEM to below them. No string is moved."""
    ram[MAXFILES] = count
    header = word(ram, FIRST_BUFFER)
    top = header + _BUFFER_HEADER - count * _BUFFER_SIZE
    for start in range(header, max(top, 0), -_BUFFER_SIZE):  # machine code looks here for a free one
        following = start - _BUFFER_SIZE if start - _BUFFER_SIZE > top else 0
        if start + _BUFFER_HEADER <= DOS.stop:
            ram[start] = 0
            for at, address in enumerate((*(start - below for below in _BUFFER_PARTS), following)):
                set_word(ram, start + NAME_LENGTH + 2 * at, address)
    set_word(ram, HIMEM, top)
    set_word(ram, HEAP, top)


def is_running(ram: bytearray) -> bool:
    """Say whether DOS thinks that a program is running. After a typed GOTO or CONT it does not."""
    return ram[CURRENT_LINE + 1] != 255 and ram[PROMPT] != APPLESOFT_PROMPT
