"""RWTS (read or write a track and sector): the DOS routine that gives machine code single sectors."""

from emu.applesoft.memory import set_word, word
from emu.disk.dos33 import Dos33
from emu.disk.sectors import SECTOR_SIZE
from emu.disk.volume import DiskError, Fault, damage
from emu.dos.drives import Drives
from emu.dos.files import Files
from emu.hardware.bus import Bus

_BLOCK_POINTER = 72  # on the zero page
_SLOT, _DRIVE, _VOLUME, _TRACK, _SECTOR, _BUFFER = 1, 2, 3, 4, 5, 8
_COMMAND, _RESULT, _VOLUME_FOUND, _LAST_SLOT, _LAST_DRIVE = 12, 13, 14, 15, 16
_SEEK, _READ, _FORMAT = 0, 1, 4
_RESULTS = {Fault.WRITE_PROTECTED: 16, Fault.VOLUME_MISMATCH: 32}
_DRIVE_ERROR = 64
_SECTOR_CYCLES = 3000


def rwts(bus: Bus, drives: Drives, files: Files, block: int) -> bool:
    """Carry out the request in the block of parameters at address `block`, and say whether it worked."""
    given = bytes(bus.memory[block : block + _LAST_DRIVE + 1]).ljust(_LAST_DRIVE + 1, b"\0")
    set_word(bus.memory, _BLOCK_POINTER, block)
    bus.cycles += _SECTOR_CYCLES
    results = {_RESULT: 0, _LAST_SLOT: given[_SLOT], _LAST_DRIVE: given[_DRIVE]}
    try:
        disk = drives.disks[drives.index(given[_SLOT] // 16, 2 - given[_DRIVE] % 2)]
        if not isinstance(disk.volume, Dos33):
            raise damage(f"the program wants single sectors, and {disk.name} is not a DOS 3.3 image")
        results[_VOLUME_FOUND] = disk.volume.number
        _transfer(bus, disk.volume, given)
        files.commit()
    except DiskError as error:
        results[_RESULT] = _RESULTS.get(error.fault, _DRIVE_ERROR)
        if error.cause:
            bus.transcript.note(error.cause, once="RWTS")
    for offset, value in results.items():
        bus.write((block + offset) & 0xFFFF, value)
    return not results[_RESULT]


def _transfer(bus: Bus, volume: Dos33, given: bytes) -> None:
    command, place = given[_COMMAND], (given[_TRACK], given[_SECTOR])
    addresses = [(word(given, _BUFFER) + offset) & 0xFFFF for offset in range(SECTOR_SIZE)]
    if command == _SEEK:
        return
    if command == _FORMAT:
        volume.sectors.erase()
        volume.number = given[_VOLUME] or Dos33.number
    elif not volume.answers_to(given[_VOLUME]):
        raise DiskError(Fault.VOLUME_MISMATCH)
    elif command & _READ:
        for address, byte in zip(addresses, volume.sectors.read(*place), strict=True):
            bus.write(address, byte)
    else:
        volume.sectors.write(*place, bytes(bus.memory[address] for address in addresses))
