"""A whole port of Undercut as a porter might write it: it has no title, and it reads a key at a time."""

import random
import sys

from emu.porting import Real


def key():
    while True:
        pressed = sys.stdin.read(1)
        if not pressed:
            raise EOFError
        if pressed in "12345":
            return int(pressed)


print("Press any key")
if not sys.stdin.read(1):
    raise EOFError
print("UNDERCUT ][")
print("I have made my selection for round")
print("Now you choose a number in the\nrange one to five.")
print("Your choice   My choice")
print("Score#1  Round#  Score#2")
weights, last, yours, mine = {}, None, 0, 0
for r in range(1, 201):
    print(f"{r}.")
    if r < 9:
        computer = random.randint(1, 5)
    else:
        guess, best = last[0], 0
        for pick in range(1, 6):
            if weights.get((*last, pick), 0) > best:
                guess, best = pick, weights[*last, pick]
        computer = guess - 1 or 4
    human = key()
    if human + 1 == computer:
        yours += human + computer
    elif computer + 1 == human:
        mine += human + computer
    else:
        yours, mine = yours + human, mine + computer
    print(human, computer)
    print(yours, r, mine)
    if last:
        weights[*last, human] = Real(weights.get((*last, human), 0) + Real(1.05) ** r)
    last = human, computer
