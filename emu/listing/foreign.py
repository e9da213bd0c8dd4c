"""Recognises files that are not Applesoft listings, so that the refusal can say what they are."""

from emu.errors import InputError, Note, Remedy

_FROM_DISK = Remedy.OPEN_AS_A_DISK
_WITH_TOOL = "take the program out with a tool such as CiderPress II or AppleCommander, and load that file"
_AS_TEXT = "save or copy the listing as plain text"
_BY_OCR = "turn it into text with an OCR program first"
_UNPACK = "unpack it first"

_SIGNATURES = {
    (b"WOZ1", b"WOZ2"): ("a WOZ disk image", _FROM_DISK),
    (b"2IMG",): ("a 2IMG disk image", _FROM_DISK),
    (b"A2R2", b"A2R3"): ("an A2R disk image", _WITH_TOOL),
    (b"N\xf5F\xe9l\xe5", b"\x0aGL"): ("a ShrinkIt or Binary II archive", _WITH_TOOL),
    (b"\x00\x05\x16\x07",): ("the AppleDouble header of another file", "load the one without ._ in its name"),
    (b"PK\x03\x04",): ("a zip archive or a word processor's document", f"{_UNPACK}, or {_AS_TEXT}"),
    (b"\x1f\x8b\x08",): ("a gzip archive", _UNPACK),
    (b"%PDF-",): ("a PDF document", _AS_TEXT),
    (b"{\\rtf", b"\xd0\xcf\x11\xe0"): ("a word processor's document", _AS_TEXT),
    (b"\x89PNG", b"\xff\xd8\xff", b"GIF8", b"II*\0", b"MM\0*"): ("a picture", _BY_OCR),
}
_SIGNATURES_IN_TEXT = (b"%PDF-", b"{\\rtf")
_DISK_SIZES = {
    116_480: "a 13-sector disk image",
    143_360: "a 140K disk image (.dsk, .do or .po)",
    163_840: "a 160K disk image",
    232_960: "a nibble disk image (.nib)",
    819_200: "an 800K disk image",
}
_ENOUGH_OF_INTEGER_BASIC = 1000  # bytes
_PRODOS_BOOT_BLOCK = b"\x01\x38\xb0\x03"


def refuse_foreign(data: bytes) -> None:
    """Raise InputError for a disk image, an archive, a document, a picture or Integer BASIC."""
    is_binary = b"\0" in data.rstrip(b"\0") or b"\xff" in data  # a title may start as a signature does
    for signatures, (kind, advice) in _SIGNATURES.items():
        if data.startswith(signatures) and (is_binary or data.startswith(_SIGNATURES_IN_TEXT)):
            raise InputError(Note(f"it is {kind}, not a listing; ", advice))
    if len(data) in _DISK_SIZES and (is_binary or not data.strip(b"\0")):
        raise InputError(Note(f"it is {_DISK_SIZES[len(data)]}, not a listing; ", _FROM_DISK))
    if data.startswith(_PRODOS_BOOT_BLOCK):
        raise InputError(Note("it is a ProDOS disk image, not a listing; ", _FROM_DISK))
    if _is_integer_basic(data) or _is_integer_basic(data[2:]):
        raise InputError("it is a tokenized Integer BASIC program, and this machine runs only Applesoft")


def _is_integer_basic(data: bytes) -> bool:
    """Recognise Integer BASIC, whose lines start with their length and end with a 1."""
    start = 0
    while start < len(data) and data[start] > 3 and data[start + data[start] - 1 :][:1] == b"\x01":
        start += data[start]
        if start == len(data) or start > _ENOUGH_OF_INTEGER_BASIC:
            return True
    return False
