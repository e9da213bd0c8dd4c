"""What the tests of the duel share."""

from pyundercut.duel.fight import Phase

STEPS = {"d": 0, "w": 1, "l": 2}  # from the astronomer's hand to one that draws, wins or loses


def play(sitting, script, now=0.0):
    """Plays a round for each letter by key presses: w, d or l, or s for no answer. Returns the time after."""
    for letter in script:
        sitting.press("space", now)
        sitting.let_go("space", now + 1)
        assert sitting.fight.phase is Phase.ANSWERING
        if letter in STEPS:
            sitting.press("123"[(sitting.fight.shown_hand + STEPS[letter]) % 3], now + 1.25)
        now += 1.5
        sitting.tick(now)
    return now
