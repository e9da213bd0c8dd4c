"""The array of 64-bit numbers through which Python and the compiled 6502 talk."""

# The registers come first, in the order of `Registers`.
PC, A, X, Y, SP, P = range(6)
CYCLES = 6
DEADLINE = 7
READABLE_ROM = 8  # where reading memory directly is allowed again, above the devices
LATCH = 9  # the keyboard's
MUST_POLL = 10  # whether the next read of the keyboard by the program has to reach the bus
GAME_PORT_KNOWN = 11  # whether the next slots are up to date
DISPLAY_MODE = 12
HIGH_UNTIL = 13  # for each of the game port's eight lines, the cycle at which it drops
CLICK_COUNT = 21
CLICKS = 22  # the cycle of each
CLICK_ROOM = 4096
SIZE = CLICKS + CLICK_ROOM

# Why the compiled code returned; GOING means that the deadline came. The instruction at PC has not run.
GOING, AT_STOP_ADDRESS, AT_UNDOCUMENTED, NEEDS_BUS = range(4)
