"""Replays recordings inside the browser's worker. Each function returns the names of those that differ."""

import zlib
from importlib import import_module
from pathlib import Path

from emu import Machine
from emu.listing import read_listing
from pyundercut.prices.listing import ListingPlayer, prices_listing


def _run(machine, listing, keys="", seed=None):
    machine.load(listing)
    machine.start(seed)
    machine.type(keys)
    return machine.run()


def _matches(case, machine, result):
    contents = {"text_page": machine.text_page, "hires_pages": machine.ram[0x2000:0x6000]}
    if "program" in case["crc32"]:
        contents["program"] = read_listing(case["listing"]).image
    got = result._asdict() | {"crc32": {part: zlib.crc32(contents[part]) for part in case["crc32"]}}
    return all(got[field] == case[field] for field in ("stop", "output", "screen", "crc32") if field in case)


def programs(cases):
    def matches(case):
        machine = Machine()
        return _matches(case, machine, _run(machine, case["listing"], case.get("keys", ""), case.get("seed")))

    return [case["name"] for case in cases if not matches(case)]


def numbers(cases):
    machine = Machine()

    def matches(case):
        output = _run(machine, f"10 X={case['expr']}\n20 PRINT {case['expr']}").output
        if "error" in case:
            return output.startswith(f"\n?{case['error']} ERROR")
        address = int.from_bytes(machine.ram[105:107], "little") + 2
        stored = bytes.fromhex(case["bytes"])
        stored = stored if stored[0] else stored[:1]  # a zero's other bytes are leftovers
        return machine.ram[address:].startswith(stored) and output == case["print"] + "\n"

    return [case["expr"] for case in cases if not matches(case)]


def games(cases):
    def matches(case):
        player = ListingPlayer(prices_listing(variant=case["program"] == "variant"), case["seed"])
        for move in case["moves"]:
            player.play(move)
        picks = "".join(str(computer) for _, computer in player.picks)
        got = picks, list(player.scores), zlib.crc32(player.text_page)
        return got == (case["computer"], case["scores"], case["crc32"]["text_page"])

    return [case["moves"] for case in cases if not matches(case)]


def disks(cases):
    from emu.disk import blank_disk, open_disk

    def matches(case):
        disk = open_disk(blank_disk().to_bytes(), write_protected=case.get("write_protected", False))
        machine = Machine(disk=disk)
        if "typed" in case:
            machine.type(case["typed"])
            while (result := machine.run()).stop not in ("input", "limit"):
                pass
        else:
            result = _run(machine, case["listing"], case.get("keys", ""))
        files = [[each.name, each.type, each.locked, each.sectors] for each in disk.catalog()[0]]
        recorded = [[each[field] for field in ("name", "type", "locked", "sectors")] for each in case["disk"]]
        return files == recorded and _matches(case, machine, result)

    return [case["name"] for case in cases if not matches(case)]


def saved_on(image):
    """Save a program on a disk image, and return the names that are then on it."""
    from emu.disk import open_disk

    machine = Machine(disk=(disk := open_disk(bytes.fromhex(image))))
    machine.type("10 END\nSAVE MINE\n")
    machine.advance(5_000_000)
    return [entry.name for entry in open_disk(disk.to_bytes("copy.2mg")).catalog()[0]]


def unimportable():
    """Import all of our modules that are in the bundle, and name what any of them lacks."""
    lacking = set()
    for path in Path("/app").glob("[ep][my]u*/**/*.pyc"):
        try:
            import_module(".".join(path.with_suffix("").parts[2:]).removesuffix(".__init__"))
        except ModuleNotFoundError as error:
            lacking.add(error.name)
    return sorted(lacking)


def listings(files):
    """Return the program in each file, all as hexadecimal."""
    return [read_listing(bytes.fromhex(data)).image.hex() for data in files]
