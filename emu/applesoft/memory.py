"""Where Applesoft and the Monitor keep things. The names in brackets are those of the manuals."""

# The Monitor's zero page
WINDOW_LEFT, WINDOW_WIDTH, WINDOW_TOP, WINDOW_BOTTOM = 32, 33, 34, 35
COLUMN, ROW = 36, 37  # (CH, CV)
LORES_ROW_ADDRESS = 38  # (GBAS) also the start of the hi-res cursor's row
ROW_ADDRESS = 40  # (BAS)
LINE_END_COLUMN, LINE_END_ROW = 44, 45  # (H2, V2)
LORES_MASK = 46  # the half of a byte that a lo-res block takes
LORES_COLOUR = 48  # also the hi-res cursor's bit
MONITOR_MODE = 49  # the character that says what the next number is for
OUTPUT_MASK = 50  # (INVFLG)
PROMPT = 51
OUTPUT_HOOK, INPUT_HOOK = 54, 56  # (CSW, KSW)
MONITOR_PC = 58  # where G and L go on from
MOVE_START, MOVE_END, STORE_POINTER, MOVE_DESTINATION = 60, 62, 64, 66  # (A1 to A4)
SAVED_REGISTERS = 69  # A, X, Y, P and S
KEY_COUNTER = 78  # (RNDL) counts while the Monitor waits for a key

# Applesoft's zero page
NONSENSE = 0  # two jumps into the ROM, which a garbled expression takes for a string's descriptor
USR_JUMP = 10
VALUE_TYPE = 17  # (VALTYP) 255 if the accumulator stands for a string
SHAPE_POINTER = 26
PLOT_PATTERN = 28  # the hi-res colour last plotted, as it is in the cursor's column
STRING_POINTER = 94  # (INDEX) where the characters of the string in use are
ADDRESS_ARGUMENT = 80  # (LINNUM)
NEXT_TEMPORARY = 82  # (TEMPPT) the first free one of TEMPORARIES
TEMPORARIES = range(85, 94, 3)  # descriptors of strings that no variable holds
PROGRAM, VARIABLES, ARRAYS, FREE_SPACE = 103, 105, 107, 109  # (TXTTAB, VARTAB, ARYTAB, STREND)
HEAP, HIMEM = 111, 115  # (FRETOP, MEMSIZ)
CURRENT_LINE = 117  # (CURLIN) its high byte is 255 at the prompt
STOPPED_LINE = 119  # (OLDLIN)
STATEMENT_START = 121  # (OLDTEXT) the colon or zero before this statement
DATA_LINE, DATA_POINTER = 123, 125
INPUT_POINTER = 127  # (INPTR) how far READ, INPUT or GET has got
LAST_NAME, LAST_VARIABLE = 129, 131  # (VARNAM, VARPNT)
ACCUMULATOR = 157  # (FAC) exponent, four mantissa bytes, sign
GUARD_BYTE = 172
PROGRAM_END = 175
TEXT_POINTER = 184
RND_SEED = 201
AUTO_RUN = 214  # from 128 up, any direct statement means RUN
ONERR_ARMED = 216
ERROR_LINE, ERROR_STATEMENT, ERROR_CODE, ERROR_STACK = 218, 220, 222, 223
HIRES_X, HIRES_Y, HIRES_COLOUR, HIRES_COLUMN, HIRES_PAGE = 224, 226, 228, 229, 230
SHAPE_SCALE, SHAPE_TABLE, COLLISIONS = 231, 232, 234
PRINT_DELAY = 241  # 256 - SPEED
TRACING = 242
FLASH_BITS = 243
HANDLER_TEXT, HANDLER_LINE = 244, 246  # of the last ONERR
STATEMENT_STACK = 248  # (REMSTK)
SHAPE_ROTATION = 249

STACK_PAGE = 0x100
EMPTY_STACK = 248  # the stack pointer while no loop or GOSUB is open
INPUT_BUFFER = 0x200
BRK_HOOK = 0x3F0  # (BRKV)
RESET_HOOK = 0x3F2  # (SOFTEV) followed by a check byte
AMPERSAND_JUMP = 0x3F5
LAST_SLOT = 0x7F8  # (MSLOT) one of the text page's spare bytes, which SCRN can see
PROGRAM_START = 0x801
MEMORY_TOP = 0xC000
ABSENT = 0xC100  # reads as zeros, so a variable that does not exist needs no test before it is read

SCREEN_OUTPUT, KEYBOARD_INPUT = 0xFDF0, 0xFD1B  # (COUT1, KEYIN) where the hooks normally point

DIRECT_MODE = 0xFF00  # and every line number above it


def word(memory: bytes | bytearray, address: int) -> int:
    return memory[address] | memory[address + 1] << 8


def set_word(memory: bytearray, address: int, value: int) -> None:
    memory[address] = value & 0xFF
    memory[address + 1] = value >> 8 & 0xFF


def slot_of(address: int) -> int:
    """Return the slot whose card holds an address, or 0 if it is on no card."""
    return address >> 8 & 7 if 0xC100 <= address < 0xC800 else 0


def connect_slot(memory: bytearray, hook: int, slot: int) -> None:
    """Point a hook at a card, as PR# and IN# do. Slot 0 is the screen or the keyboard."""
    own = SCREEN_OUTPUT if hook == OUTPUT_HOOK else KEYBOARD_INPUT
    set_word(memory, hook, 0xC000 + 0x100 * (slot % 16) if slot % 16 else own)


def reset_hooks(memory: bytearray) -> None:
    set_word(memory, OUTPUT_HOOK, SCREEN_OUTPUT)
    set_word(memory, INPUT_HOOK, KEYBOARD_INPUT)


def forget_statement(memory: bytearray) -> None:
    """Drop the temporary strings of the statement that was running, and rule out CONT."""
    memory[NEXT_TEMPORARY], memory[STATEMENT_START + 1] = TEMPORARIES.start, 0


def install_program(memory: bytearray, image: bytes) -> None:
    """Put a tokenized program at $0801, with no variables after it."""
    end = PROGRAM_START + len(image)
    memory[PROGRAM_START - 1 : end] = b"\0" + image
    set_word(memory, PROGRAM, PROGRAM_START)
    for pointer in (VARIABLES, ARRAYS, FREE_SPACE, PROGRAM_END):
        set_word(memory, pointer, end)
