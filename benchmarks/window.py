"""Does the window hold 60 frames a second at the Apple's real speed, and rest while the Apple waits?

    python -m benchmarks.window [--rom PATH] [--cpu py65] [--fullscreen]

It opens the real window. With no display, run it under xvfb-run.
"""

import argparse
import sys
import time
from statistics import mean, quantiles
from typing import NamedTuple

from emu import InputError, Machine
from emu.cli.options import add_engine_arguments
from emu.hardware.bus import CYCLES_PER_SECOND
from emu.host.commands import positive_number
from emu.session.pacing import FRAME_SECONDS
from emu.session.session import Session
from emu.ui import Options, open_display
from emu.ui.sitting import local_session

PROGRAMS = {
    # Each line changes the colour of the dots under it, so there is a new picture in every frame.
    "hi-res": """
        10 HGR2
        20 FOR C = 1 TO 7: HCOLOR= C: FOR X = 0 TO 279 STEP 9
        30 HPLOT X,0 TO 279 - X,191: NEXT X,C: GOTO 20""",
    # A POKEd routine that clicks the speaker, which keeps the 6502 busy.
    "tone": """
        10 FOR I = 0 TO 20: READ B: POKE 770 + I,B: NEXT
        20 DATA 173,48,192,136,208,5,206,1,3,240,9,202,208,245,174,0,3,76,2,3,96
        30 POKE 768,60: POKE 769,50: CALL 770: GOTO 30""",
    "waiting": "10 GET K$",
}
WARM_UP_CYCLES = CYCLES_PER_SECOND  # HGR2 has cleared the page by then


class Measure(NamedTuple):
    costs: list[float]  # the processor seconds of each frame
    redrawn: int
    wall_seconds: float
    emulated_seconds: float


def measure(machine: Machine, options: Options, seconds: float) -> Measure:
    from emu.ui.window import Window

    session = local_session(lambda front_end: Session(machine, options, front_end), options, in_window=True)
    window = Window(session)
    session.pacer.wait_for_frame()  # so that the time taken to open is not made up for
    costs, redrawn, view = [], 0, session.view()
    began, first_cycle = time.perf_counter(), machine.cycles
    while time.perf_counter() - began < seconds:
        before = time.process_time()
        session.pacer.wait_for_frame()
        window.run_frame()
        costs.append(time.process_time() - before)
        redrawn += view != (view := session.view())
    emulated_seconds = (machine.cycles - first_cycle) / CYCLES_PER_SECOND
    return Measure(costs, redrawn, time.perf_counter() - began, emulated_seconds)


def row(name: str, result: Measure) -> str:
    frames = len(result.costs)
    usual, slow = mean(result.costs), quantiles(result.costs, n=100, method="inclusive")[-1]
    return (
        f"{name:<8}{frames / result.wall_seconds:>9.1f}{result.redrawn / frames:>9.0%}"
        f"{result.emulated_seconds / result.wall_seconds:>7.2f}"
        f"{usual / FRAME_SECONDS:>7.0%}{slow / FRAME_SECONDS:>7.0%}"
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    add_engine_arguments(parser)
    parser.add_argument("--fullscreen", action="store_true", help="fill the display")
    parser.add_argument("--seconds", type=positive_number, default=10, help="for each program (default: 10)")
    args = parser.parse_args()
    if not open_display():
        raise InputError("there is no display for a window; try xvfb-run")
    print("program  frames/s  redrawn  speed   mean   99th")
    for name, listing in PROGRAMS.items():
        machine = Machine(args.rom, args.cpu)
        machine.load(listing)
        machine.start()
        machine.advance(WARM_UP_CYCLES)
        print(row(name, measure(machine, Options(fullscreen=args.fullscreen), max(args.seconds, 1))))
    print("\nSpeed is against a real Apple. The mean and the 99th percentile are of a frame's processor")
    print("time, as a share of the sixtieth of a second that it may take.")


if __name__ == "__main__":
    try:
        main()
    except InputError as error:
        sys.exit(str(error))
