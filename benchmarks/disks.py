"""Measure DOS: 2,000 records against bobbin with real DOS, its cost to printing, and how its time grows.

It needs Linux or macOS.
"""

import shutil
import sys
import time
from argparse import ArgumentParser
from functools import partial
from itertools import product
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.measuring import ENOUGH_SECONDS, Job, Meter
from emu import Machine
from emu.disk import blank_disk
from emu.host.progress import Progress
from pyundercut.tables import aligned

_REPEATS = 5
_RECORDS = """10 D$ = CHR$(4): N = 2000: PRINT D$"OPEN DATA{length}"
20 {write_once}FOR I = 1 TO N: {write}PRINT "RECORD "I: NEXT
30 PRINT D$"CLOSE": PRINT D$"OPEN DATA{length}"
40 {read_once}FOR I = 1 TO N: {read}INPUT A$: T = T + VAL(MID$(A$, 8)): NEXT
50 PRINT D$"CLOSE": PRINT: PRINT "TOTAL "T
"""
FILES = {
    "in sequence": _RECORDS.format(
        length="", write_once='PRINT D$"WRITE DATA": ', write="", read_once='PRINT D$"READ DATA": ', read=""
    ),
    "by number": _RECORDS.format(
        length=",L20",
        write_once="",
        write='PRINT D$"WRITE DATA,R"I: ',
        read_once="",
        read='PRINT D$"READ DATA,R"I: ',
    ),
}
PRINTING = {
    "lines": '10 FOR I = 1 TO 5000: PRINT "THE QUICK BROWN FOX "I: NEXT',
    "characters": '10 FOR I = 1 TO 20000: PRINT "*";: NEXT',
}


_LINE = 'PRINT "RECORD NUMBER ";I;" WITH SOME TEXT IN IT"'
WRITING = {
    "records": f'10 D$ = CHR$(4): PRINT D$"OPEN T": PRINT D$"WRITE T": FOR I = 1 TO %d: {_LINE}: NEXT\n'
    '20 PRINT D$"CLOSE"',
    "APPENDs": '10 D$ = CHR$(4): PRINT D$"OPEN T": PRINT D$"CLOSE": FOR I = 1 TO %d: PRINT D$"APPEND T"\n'
    f'20 PRINT D$"WRITE T": {_LINE}: PRINT D$"CLOSE": NEXT',
}


def _has_the_total(output: str) -> bool:
    return "TOTAL 2001000" in output


def _file_seconds(meter: Meter, job: Job, disk: Path, image: bytes) -> float:
    """Return the time of the quickest of a few runs, each on a fresh disk."""
    times: list[float] = []
    while len(times) < _REPEATS and sum(times) < ENOUGH_SECONDS:
        disk.write_bytes(image)
        times.append(meter.once(job).seconds)
    return min(times)


def file_row(meter: Meter, listing: str, bobbin: str | None, dos: Path | None) -> list[str]:
    program, disk = meter.scratch / "records.bas", meter.scratch / "records.dsk"
    program.write_text(listing, encoding="ascii")
    run = [shutil.which("applesoft") or "applesoft", "run", str(program), "--headless", "--disk", str(disk)]
    ours = _file_seconds(meter, Job(run, _has_the_total), disk, blank_disk().to_bytes())
    if not (bobbin and dos):
        return [f"{ours:.2f}"]
    command = [bobbin, "--machine", "plus", "--ram", "48", "--no-lang-card", "--simple", "--disk", str(disk)]
    theirs = _file_seconds(
        meter, Job(command, _has_the_total, f"NEW\n{listing}RUN\n"), disk, dos.read_bytes()
    )
    return [f"{ours:.2f}", f"{theirs:.2f}", f"{theirs / ours:.1f}"]


def printing_seconds(listing: str, has_disk: bool) -> float:
    machine = Machine(disk=blank_disk() if has_disk else None)
    machine.load(listing)
    machine.start()
    start = time.process_time()
    if machine.run().stop != "end":
        sys.exit("the printing did not finish")
    return time.process_time() - start


def printing_row(listing: str) -> list[str]:
    pairs = [(printing_seconds(listing, False), printing_seconds(listing, True)) for _ in range(_REPEATS)]
    without, with_dos = map(min, zip(*pairs, strict=True))
    return [f"{without:.3f}", f"{with_dos:.3f}", f"{with_dos / without:.2f}"]


def writing_seconds(listing: str, is_folder: bool, count: int) -> float:
    with TemporaryDirectory() as scratch:
        disk = Path(scratch)
        if not is_folder:
            blank_disk().keep_copy(disk := disk / "work.dsk")
        machine = Machine(disk=disk)
        machine.load(listing % count)
        machine.start()
        start = time.process_time()
        if machine.run(10**6).stop != "end":
            sys.exit("the writing did not finish")
        return time.process_time() - start


def growth_rows(progress: Progress) -> list[list[str]]:
    """Time each kind of work, and then ten times as much, which nearly fills a folder's file or a disk."""
    rows = []
    for (name, listing), (place, count) in product(
        WRITING.items(), [("in a folder", 2000), ("on an image", 300)]
    ):
        seconds = partial(writing_seconds, listing, "folder" in place)
        few, many = (min(seconds(size) for _ in range(2)) for size in (count, 10 * count))
        rows.append([f"{name} {place}", f"{count:,}", f"{few:.3f}", f"{many:.3f}", f"{many / few:.1f}"])
        progress.advance()
    return rows


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("--bobbin", metavar="PATH", help="bobbin's executable")
    parser.add_argument(
        "--dos", type=Path, metavar="IMAGE", help="a disk that starts real DOS 3.3, for bobbin"
    )
    args = parser.parse_args()
    if bool(args.bobbin) != bool(args.dos):
        parser.error("--bobbin and --dos go together")
    with TemporaryDirectory() as scratch, Progress("runs") as progress:
        meter = Meter(Path(scratch), _REPEATS, progress)
        rows = [[name, *file_row(meter, listing, args.bobbin, args.dos)] for name, listing in FILES.items()]
        growth = growth_rows(progress)
    print("Processor seconds for 2,000 records, as a whole process\n")
    print(aligned([["", "ours", *["bobbin", "times as fast"] * bool(args.bobbin)], *rows]))
    print("\nProcessor seconds for printing, without the time to start\n")
    rows = [[name, *printing_row(listing)] for name, listing in PRINTING.items()]
    print(aligned([["", "without DOS", "with DOS", "times as slow"], *rows]))
    print("\nProcessor seconds for ten times the work, without the time to start\n")
    print(aligned([["", "count", "seconds", "ten times as many", "ratio"], *growth]))


if __name__ == "__main__":
    main()
