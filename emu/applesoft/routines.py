"""The addresses of the ROM's routines that a program can call without a ROM.

The interpreter has a stand-in for each, and a test holds the two lists together. This one is for those who
need to know without loading the interpreter.
"""

_ADDRESSES = """
    00B1 00B7 D43C D566 DAFB DB3A DD67 DEBE DEC0 DEC9 DFE3 E003 E10C E199 E2F2 E301 E6F8 E74C E752 ED24
    F328 F3D8 F3E2 F3F2 F3F4 F3F6 F411 F457 F53A F5CB F6EC F800 F819 F828 F832 F836 F864 F871 F941 F948
    F94A FB1E FB2F FB39 FB40 FB5B FB6F FBC1 FBDD FBF4 FC10 FC1A FC22 FC24 FC42 FC58 FC62 FC66 FC70 FC9C
    FCA8 FD0C FD1B FD67 FD6A FD6F FD8E FDDA FDE3 FDED FDF0 FE2C FE80 FE84 FE89 FE93 FF2D FF3A FF58
"""
OFFERED = frozenset(int(address, 16) for address in _ADDRESSES.split())

# The bytes of the ROM that Apple published for programs to tell one model from another, as a ][+ has them.
IDENTIFICATION = {0xFBB3: 0xEA, 0xFB1E: 0xAD, 0xFBC0: 0xEA, 0xE000: 0x4C}
