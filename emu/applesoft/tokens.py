"""Text to tokens and back, and how lines are chained in memory."""

from collections.abc import Iterable, Iterator
from enum import StrEnum
from typing import NamedTuple

FIRST_TOKEN = 128
LAST_LINE_NUMBER = 63999
LINE_HEADER = 4  # bytes before a line's text: the link and the number
CAPITALS = bytes(code - 32 if 96 <= code < 127 else code for code in range(256))  # for bytes.translate

KEYWORDS = """
    END FOR NEXT DATA INPUT DEL DIM READ GR TEXT PR# IN# CALL PLOT HLIN VLIN
    HGR2 HGR HCOLOR= HPLOT DRAW XDRAW HTAB HOME ROT= SCALE= SHLOAD TRACE NOTRACE NORMAL INVERSE FLASH
    COLOR= POP VTAB HIMEM: LOMEM: ONERR RESUME RECALL STORE SPEED= LET GOTO RUN IF RESTORE &
    GOSUB RETURN REM STOP ON WAIT LOAD SAVE DEF POKE PRINT CONT LIST CLEAR GET NEW
    TAB( TO FN SPC( THEN AT NOT STEP + - * / ^ AND OR >
    = < SGN INT ABS USR FRE SCRN( PDL POS SQR RND LOG EXP COS SIN
    TAN ATN PEEK LEN STR$ VAL ASC CHR$ LEFT$ RIGHT$ MID$
""".split()  # noqa: SIM905 (sixteen to a row)
TOKENS = {word: token for token, word in enumerate(KEYWORDS, FIRST_TOKEN)}
WORDS = {token: word for word, token in TOKENS.items()}

DATA, REM, PRINT, AT, PLUS, MINUS = (TOKENS[word] for word in ("DATA", "REM", "PRINT", "AT", "+", "-"))
SPACE, QUOTE, COLON, COMMA = b' ":,'


class Zone(StrEnum):
    """The parts of a line. Keywords are found, and spaces are dropped, only in code."""

    CODE = "code"
    STRING = "string"
    REMARK = "remark"
    DATA = "data"
    QUOTED_DATA = "quoted data"


ZONE_CHANGES: dict[Zone, dict[int, Zone]] = {  # the bytes that end each zone, and the zone that follows
    Zone.CODE: {QUOTE: Zone.STRING, REM: Zone.REMARK, DATA: Zone.DATA},
    Zone.STRING: {QUOTE: Zone.CODE},
    Zone.REMARK: {},
    Zone.DATA: {QUOTE: Zone.QUOTED_DATA, COLON: Zone.CODE},
    Zone.QUOTED_DATA: {QUOTE: Zone.DATA},
}

_BY_INITIAL: dict[int, list[tuple[bytes, int]]] = {}
for _word, _token in TOKENS.items():
    _BY_INITIAL.setdefault(ord(_word[0]), []).append((_word.encode(), _token))


def keyword_at(text: bytes, start: int) -> tuple[int, int] | None:
    """Return the first keyword in the table that starts here, ignoring spaces, and the position after it."""
    for word, token in _BY_INITIAL.get(text[start], ()):
        position = start
        for letter in word:
            while text[position : position + 1] == b" ":
                position += 1
            if position == len(text) or text[position] != letter:
                break
            position += 1
        else:
            if token != AT or text[position : position + 1] not in (b"N", b"O"):
                return token, position
    return None


def scan(text: bytes) -> Iterator[tuple[int, int, int]]:
    """Yield each byte that a typed line becomes, with the start and end of the text that it came from."""
    position = 0
    zone = code = Zone.CODE
    while position < len(text):
        byte, end = text[position], position + 1
        if zone is code:
            if byte == SPACE:
                position = end
                continue
            if byte == ord("?"):
                byte = PRINT
            elif found := keyword_at(text, position):
                byte, end = found
        zone = ZONE_CHANGES[zone].get(byte, zone)
        yield byte, position, end
        position = end


def tokenize(text: bytes) -> bytes:
    """Return the bytes of a line, given what was typed after its number."""
    return bytes(byte for byte, _, _ in scan(text))


def ends_in_text(typed: bytes) -> bool:
    """Say whether a line typed so far has got as far as the inside of a string, a REM or a DATA."""
    return tokenize(typed + b" ").endswith(b" ")


def detokenize(body: bytes) -> str:
    """Return readable text that tokenizes back to `body`, if anything typed could have made it."""
    text = ""
    for byte in body:
        if byte not in WORDS:
            text += chr(byte)
            continue
        if text and not text.endswith((" ", "(")):
            text += " "
        # A space after REM or DATA would be kept, and so would be one too many.
        text += WORDS[byte] if byte in (REM, DATA) or WORDS[byte].endswith("(") else WORDS[byte] + " "
    return text.rstrip(" ") if body and body[-1] in WORDS else text


class Line(NamedTuple):
    number: int
    body: bytes  # tokenized, without the closing zero

    def __str__(self) -> str:
        return f"{self.number} {detokenize(self.body)}"


def link(lines: Iterable[Line], start: int) -> bytes:
    """Return the lines as they lie in memory from `start`, through the closing zero link."""
    image = bytearray()
    for number, body in lines:
        following = start + len(image) + LINE_HEADER + len(body) + 1
        image += following.to_bytes(2, "little") + number.to_bytes(2, "little") + body + b"\0"
    return bytes(image + b"\0\0")


def read_lines(memory: bytes | bytearray, address: int) -> Iterator[tuple[int, Line]]:
    """Yield each line in the chain with the address of its link. A chain that turns back ends there."""
    while address + LINE_HEADER < len(memory) and memory[address + 1]:
        end = memory.find(0, address + LINE_HEADER)
        number = memory[address + 2] | memory[address + 3] << 8
        yield address, Line(number, bytes(memory[address + LINE_HEADER : end]))
        following = memory[address] | memory[address + 1] << 8
        if following <= address:
            return
        address = following
