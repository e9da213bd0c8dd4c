"""Makes disk images of every kind for the tests. Only `dos_disk` uses the code that is being tested."""

import struct
import zlib

from emu.disk import blank_disk
from emu.disk.volume import Contents
from emu.listing import read_listing

PRODOS_ORDER = (0, 14, 13, 12, 11, 10, 9, 8, 7, 6, 5, 4, 3, 2, 1, 15)
PHYSICAL_ORDER = (0, 7, 14, 6, 13, 5, 12, 4, 11, 3, 10, 2, 9, 1, 8, 15)
NIBBLES = bytes.fromhex(
    "96979a9b9d9e9fa6a7abacadaeafb2b3b4b5b6b7b9babbbcbdbebfcbcdcecfd3"
    "d6d7d9dadbdcdddedfe5e6e7e9eaebecedeeeff2f3f4f5f6f7f9fafbfcfdfeff"
)


def offset(track, sector):
    return (16 * track + sector) * 256


def patched(data, start, new):
    return data[:start] + bytes(new) + data[start + len(new) :]


def program(text):
    return read_listing(text).image


def apple_text(text):
    return bytes(code and code | 128 for code in text.replace("\n", "\r").encode())


def dos_disk(files, greeting=""):
    """Each file is a program's text, or a type with its bytes and perhaps an address."""
    disk = blank_disk()
    disk.volume.format(254, greeting)
    for name, given in files.items():
        kind, *contents = ("A", program(given)) if isinstance(given, str) else given
        file = disk.volume.create(name, kind)
        disk.volume.write(file, Contents(*contents))
        disk.volume.close(file)
    return disk.to_bytes()


def reordered(data):
    """Turn DOS order into ProDOS order, or back."""
    return b"".join(data[offset(track, sector) :][:256] for track in range(35) for sector in PRODOS_ORDER)


def as_2mg(data, form=0, flags=0, comment=b"a comment"):
    header = struct.pack("<4s4sHH5I", b"2IMG", b"TEST", 64, 1, form, flags, len(data) // 512, 64, len(data))
    return (header + struct.pack("<2I", 64 + len(data), len(comment))).ljust(64, b"\0") + data + comment


def _fields(data, track, volume):
    """Yield the address field and the data field of each sector of a track."""
    for place, sector in enumerate(PHYSICAL_ORDER):
        labels = (volume, track, place, volume ^ track ^ place)
        halves = bytes(half for label in labels for half in (label >> 1 | 0xAA, label | 0xAA))
        yield b"\xd5\xaa\x96" + halves + b"\xde\xaa\xeb"
        stored = data[offset(track, sector) :][:256]
        lows = [(byte & 1) << 1 | byte >> 1 & 1 for byte in stored] + [0, 0]
        values = [lows[at] | lows[at + 86] << 2 | lows[at + 172] << 4 for at in range(86)]
        values += [byte >> 2 for byte in stored]
        changes = bytes(NIBBLES[a ^ b] for a, b in zip([0, *values], [*values, 0], strict=True))
        yield b"\xd5\xaa\xad" + changes + b"\xde\xaa\xeb"


def as_nib(data, volume=254, turned=1000):
    """Each track starts so many nibbles round, so that a sector lies across its end."""
    tracks = [(b"\xff" * 10).join(_fields(data, track, volume)).ljust(6656, b"\xff") for track in range(35)]
    return b"".join(track[turned:] + track[:turned] for track in tracks)


def as_woz(data, version):
    streams = []
    for track in range(35):
        fields = (f"{int.from_bytes(field):b}" for field in _fields(data, track, 254))
        bits = "".join("1111111100" * 10 + field for field in fields)
        bits = bits[1003:] + bits[:1003]
        streams.append((int(bits.ljust(6646 * 8, "0"), 2).to_bytes(6646), len(bits)))
    if version == 1:
        tracks = b"".join(stream + struct.pack("<HH6x", -(-count // 8), count) for stream, count in streams)
    else:
        index = b"".join(struct.pack("<HHI", 3 + 13 * at, 13, count) for at, (_, count) in enumerate(streams))
        tracks = index.ljust(1280, b"\0") + b"".join(stream.ljust(6656, b"\0") for stream, _ in streams)
    quarters = bytes(at // 4 if at % 4 == 0 and at < 140 else 255 for at in range(160))
    chunks = {b"INFO": bytes([version, 1]).ljust(60, b"\0"), b"TMAP": quarters, b"TRKS": tracks}
    body = b"".join(name + struct.pack("<I", len(chunk)) + chunk for name, chunk in chunks.items())
    return b"WOZ%d\xff\n\r\n" % version + struct.pack("<I", zlib.crc32(body)) + body


def empty_prodos_disk(size=280):
    """As a formatter leaves it: four blocks of catalog, and then the map of free blocks."""
    header = b"\xf4TEST".ljust(30, b"\0") + struct.pack("<BBBHHH", 0xC3, 39, 13, 0, 6, size)
    links = [(0, 3), (2, 4), (3, 5), (4, 0)]
    catalog = [(struct.pack("<HH", *pair) + header * (not pair[0])).ljust(512, b"\0") for pair in links]
    maps = -(-size // 4096)
    free = ("0" * (6 + maps)).ljust(size, "1").ljust(4096 * maps, "0")
    return (bytes(1024) + b"".join(catalog) + int(free, 2).to_bytes(512 * maps)).ljust(size * 512, b"\0")


def prodos_layout(image):
    """Give each file's access, length, subtype and blocks by its path, and check that the disk is sound."""
    files, (free_map, size) = {}, struct.unpack_from("<HH", image, 1024 + 39)
    used = [0, 1, *range(free_map, free_map - -size // 4096)]

    def under(number, depth):
        block = image[512 * number :][:512]
        keys = (block[at] | block[256 + at] << 8 for at in range(256 * (depth > 0)))
        return [number, *(each for key in keys if key for each in under(key, depth - 1))]

    def walk(prefix, home):
        chain, count = [home], 0
        for number in chain:
            block = image[512 * number :][:512]
            assert struct.unpack_from("<H", block) == ([0, *chain][len(chain) - 1],)
            chain += filter(None, struct.unpack_from("<H", block, 2))
            for entry in (block[at : at + 39] for at in range(4, 511, 39) if 0 < block[at] >> 4 < 14):
                name, storage = prefix + entry[1 : 1 + entry[0] % 16].decode(), entry[0] >> 4
                key, total, length, access, subtype, above = struct.unpack_from("<HH3s6xBH4xH", entry, 17)
                blocks = walk(f"{name}/", key) if storage == 13 else under(key, storage - 1)
                assert (total, above) == (len(blocks), home), name
                files[name] = [
                    access,
                    int.from_bytes(length, "little"),
                    subtype,
                    zlib.crc32(str(blocks).encode()),
                ]
                used.extend(blocks)
                count += 1
        assert struct.unpack_from("<H", image, 512 * home + 37) == (count,)
        return chain

    used.extend(walk("", 2))
    assert sorted(used) == [at for at in range(size) if not image[512 * free_map + at // 8] << at % 8 & 128]
    return files


def prodos_disk(files, name="TEST", size=280):
    """Each file is a program's text, a dict for a folder, or a type's code with bytes and an address."""
    blocks = [bytes(512)] * 4  # the volume's folder goes in block 2, and the map of free blocks in 3

    def add(block):
        blocks.append(block.ljust(512, b"\0"))
        return len(blocks) - 1

    def store(data, depth):
        if not depth:
            return add(data) if data.strip(b"\0") else 0
        span = 512 * 256 ** (depth - 1)
        keys = [store(data[at : at + span], depth - 1) for at in range(0, len(data), span)]
        return add(bytes(key % 256 for key in keys).ljust(256, b"\0") + bytes(key // 256 for key in keys))

    def entry(storage, name, code, key, length, address=0):
        fields = struct.pack("<BHH", code, key, 1) + length.to_bytes(3, "little") + bytes(6)
        stamp = struct.pack("<HBB", 84 << 9 | 2 << 5 | 9, 5, 13)
        label = bytes([storage << 4 | len(name)]) + name.encode().ljust(15, b"\0")
        return label + fields + struct.pack("<BH", 0xC3, address) + stamp + bytes(2)

    def folder(storage, name, files):
        # Real ProDOS refuses a folder that lacks the mark $75, or the right to be read.
        header = bytes([storage << 4 | len(name)]) + name.encode().ljust(15, b"\0")
        block = bytes(4) + header + struct.pack("<B13xBBBHHH", 0x75, 0xC3, 39, 13, len(files), 3, size)
        for name, given in files.items():
            if isinstance(given, dict):
                block += entry(13, name, 15, add(folder(14, name, given)), 512)
            else:
                code, data, *address = (0xFC, program(given), 0x801) if isinstance(given, str) else given
                depth = (len(data) > 512) + (len(data) > 2**17)
                block += entry(depth + 1, name, code, store(data, depth), len(data), *address)
        return block.ljust(512, b"\0")

    blocks[2] = folder(15, name, files)
    free = ("0" * len(blocks)).ljust(min(size, 4096), "1").ljust(4096, "0")
    blocks[3] = int(free, 2).to_bytes(512)
    return b"".join(blocks).ljust(size * 512, b"\0")
