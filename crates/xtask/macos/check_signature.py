"""Checks that each Mach-O file named has a code signature, and that its hashes are those of the file's pages.

A Mac with Apple silicon runs nothing without one. The fields read are those of Apple's CS_CodeDirectory.
"""

import hashlib
import struct
import sys
from pathlib import Path

LC_CODE_SIGNATURE = 0x1D
CODE_DIRECTORY = 0xFADE0C02
SHA_256 = 2


def signature_offset(data: bytes) -> int | None:
    (commands,) = struct.unpack_from("<I", data, 16)
    place = 32
    for _ in range(commands):
        command, size, offset = struct.unpack_from("<3I", data, place)
        if command == LC_CODE_SIGNATURE:
            return int(offset)
        place += size
    return None


def is_signed(data: bytes) -> bool:
    signature = signature_offset(data)
    if signature is None:
        return False
    directory = signature + struct.unpack_from(">I", data, signature + 16)[0]
    magic, hashes, pages, limit, kind, page_bits = struct.unpack_from(">I12xI8x2IxBxB", data, directory)
    code, page = data[:limit], 1 << page_bits
    wanted = b"".join(hashlib.sha256(code[start : start + page]).digest() for start in range(0, limit, page))
    found = data[directory + hashes :][: 32 * pages]
    return (magic, kind, limit, found) == (CODE_DIRECTORY, SHA_256, signature, wanted)


for name in sys.argv[1:]:
    if not is_signed(Path(name).read_bytes()):
        sys.exit(f"{name} has no valid signature")
