"""Which byte of memory the video is fetching at each moment, by the counters in Apple's reference manual.

A soft switch with nothing to say leaves that byte on the bus, and programs read it for chance and timing.
The fast core compiles this function too, so it keeps to plain arithmetic.
"""

TEXT, MIXED, PAGE_2, HIRES = 1, 2, 4, 8  # the bits of a display mode


def scanned_address(cycles: int, mode: int) -> int:
    """Return the address that is fetched in a cycle. A line takes 65 cycles, and a frame 262 lines."""
    line, step = cycles // 65 % 262, cycles % 65
    across = max(step - 1, 0)  # 24 to 63 are the visible columns
    down = line if line < 256 else line - 6
    column = (across + 104 + 40 * (down >> 6)) & 127
    address = (down >> 3 & 7) << 7 | column
    if mode & (TEXT | HIRES) == HIRES and not (mode & MIXED and down & 160 == 160):
        return (0x4000 if mode & PAGE_2 else 0x2000) | (down & 7) << 10 | address
    return (0x800 if mode & PAGE_2 else 0x400) | (0x1000 if across < 24 else 0) | address
