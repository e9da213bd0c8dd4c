"""Runs the listing that it is given as a port of itself, with as little to load as can be."""

import os
import sys
from pathlib import Path

from emu import Machine

if __name__ == "__main__":
    machine = Machine()
    machine.load(Path(sys.argv[1]))
    numbers = Path(os.environ["APPLESOFT_RND"]).read_bytes().split()
    machine.control_draws().chosen = dict(enumerate(map(float, numbers), 1))
    machine.start()
    machine.type(sys.stdin.read())
    sys.stdout.write(machine.run().text)
