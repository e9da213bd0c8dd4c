"""The other half of the port: the keys, the score and the screen, with any player as the computer."""

from emu.hardware import COLUMNS, ROWS
from pyundercut.games import UNDERCUT, Player

MOVE_KEYS = frozenset("12345")

# A screen code is a character's low six bits, plus top bits that choose how it is shown.
_NORMAL = bytes(code | 0x80 for code in range(256))
_INVERSE = bytes(code & 0x3F for code in range(256))

# Lines 5 to 20, as VTAB, HTAB and text.
_LABELS = (
    (3, 15, "UNDERCUT ]["),
    (6, 1, "I HAVE MADE MY SELECTION FOR ROUND "),
    (8, 3, "NOW YOU CHOOSE A NUMBER IN THE"),
    (10, 9, "RANGE ONE TO FIVE."),
    (13, 1, "SCORE#1       ROUND#       SCORE#2"),
    (15, 5, "YOUR CHOICE"),
    (15, 25, "MY CHOICE"),
)


class ScreenGame:
    """A game between the keyboard and a Python player. It looks just as the listing's does."""

    def __init__(self, computer: Player) -> None:
        self.picks: list[tuple[int, int]] = []  # the human's and the computer's, round by round
        self.scores = (0, 0)  # S1 and S2
        self._computer = computer
        self._page = bytearray(b" ".translate(_NORMAL) * ROWS * COLUMNS)
        for label in _LABELS:
            self.print(*label)
        self._begin_round()

    @property
    def text_page(self) -> bytes:
        """These are the 960 screen codes, row by row. There is no cursor, as line 1000 waits with WAIT."""
        return bytes(self._page)

    @property
    def over(self) -> bool:
        return len(self.picks) == UNDERCUT.rounds

    def press(self, key: str) -> None:
        """Play a round if the key is from 1 to 5, and ignore any other, as line 1000 does."""
        if key in MOVE_KEYS and not self.over:
            self._play_round(int(key), self._selection)
            if not self.over:
                self._begin_round()

    def print(self, vtab: int, htab: int, item: str | int, inverse: bool = False) -> None:
        codes = str(item).encode().translate(_INVERSE if inverse else _NORMAL)
        start = (vtab - 1) * COLUMNS + htab - 1
        self._page[start : start + len(codes)] = codes

    def _begin_round(self) -> None:
        """Let the computer choose first, as lines 100 and 110 do."""
        self.print(6, 36, f"{len(self.picks) + 1}. ")
        self._selection = self._computer.choose()

    def _play_round(self, human: int, computer: int) -> None:
        self.picks.append((human, computer))
        # Lines 200 to 220
        human_points, computer_points = UNDERCUT.scores(human, computer)
        s1, s2 = self.scores = self.scores[0] + human_points, self.scores[1] + computer_points
        # Lines 230 to 260. Nothing is erased: no figure ever gets shorter, so each covers the last.
        self.print(17, 10, human)
        self.print(17, 30, computer)
        self.print(13, 9, s1, inverse=s1 > s2)
        self.print(13, 22, len(self.picks))
        self.print(13, 36, s2, inverse=s2 > s1)
        # Line 300
        self._computer.observe(computer, human)
