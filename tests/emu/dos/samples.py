"""The ProDOS disk that the tests use. The recordings were made with it, so a change to it outdates them."""

from tests.emu.disk.making import prodos_disk

PRODOS = prodos_disk(
    {
        "STARTUP": '10 PRINT "FIRST": PRINT CHR$(4)"-games/dice"',
        "NOTES": (4, b"ONE\rtwo\rTHREE\r"),
        "RECORDS": (4, b"A\r".ljust(800, b"\0") + b"B\rC\r", 400),
        "CODE": (6, bytes.fromhex("a9c1 20edfd 60"), 768),
        "BYTES": (6, bytes(at % 251 + 1 for at in range(600)), 8192),
        "ODD": (0xF1, b"\7"),
        "TOOL.SYSTEM": (255, b"\x60", 8192),
        "GAMES": {
            "DICE": '10 PRINT "TEN"\n20 PRINT "TWENTY"',
            "LOCAL": '10 PRINT CHR$(4)"RUN DICE,@20"',
            "DEEP": {"LAST": "10 END"},
        },
        "MANY": {f"F{number}": (4, b"A\r") for number in range(9)},
    }
)
