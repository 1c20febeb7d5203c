"""The binary format of WebAssembly: numbers, vectors, sections and control opcodes."""

from collections.abc import Sequence
from functools import lru_cache

MAGIC = b"\0asm\x01\0\0\0"
PAGE = 1 << 16

TYPE_I32, TYPE_I64, TYPE_F32, NO_RESULT, TYPE_FUNCTION = b"\x7f", b"\x7e", b"\x7d", b"\x40", b"\x60"
UNREACHABLE, BLOCK, LOOP, IF, ELSE, END = b"\x00", b"\x02", b"\x03", b"\x04", b"\x05", b"\x0b"
BR, BR_IF, BR_TABLE, CALL, SELECT = b"\x0c", b"\x0d", b"\x0e", b"\x10", b"\x1b"
LOCAL_GET, LOCAL_SET, GLOBAL_GET, GLOBAL_SET = b"\x20", b"\x21", b"\x23", b"\x24"
CONST_I32, CONST_I64, CONST_F32 = b"\x41", b"\x42", b"\x43"
MEMORY_SIZE, MEMORY_GROW, MEMORY_COPY = b"\x3f\x00", b"\x40\x00", b"\xfc\x0a\x00\x00"
TYPE_VECTOR, LOAD_VECTOR, STORE_VECTOR, CONST_VECTOR = b"\x7b", b"\xfd\x00", b"\xfd\x0b", b"\xfd\x0c"
VECTOR_BYTES = 16
SWIZZLE = b"\xfd\x0e"
ZERO_VECTOR = CONST_VECTOR + bytes(VECTOR_BYTES)


@lru_cache(maxsize=8192)
def unsigned(number: int) -> bytes:
    encoded = bytearray()
    while number > 0x7F:
        encoded.append(number & 0x7F | 0x80)
        number >>= 7
    encoded.append(number)
    return bytes(encoded)


@lru_cache(maxsize=8192)
def signed(number: int) -> bytes:
    encoded = bytearray()
    while not -0x40 <= number < 0x40:
        encoded.append(number & 0x7F | 0x80)
        number >>= 7
    encoded.append(number & 0x7F)
    return bytes(encoded)


def sized(content: bytes) -> bytes:
    return unsigned(len(content)) + content


def vector(items: Sequence[bytes]) -> bytes:
    return unsigned(len(items)) + b"".join(items)


def section(number: int, items: Sequence[bytes]) -> bytes:
    return bytes([number]) + sized(vector(items)) if items else b""


@lru_cache(maxsize=8192)
def access(opcode: bytes, offset: int) -> bytes:
    """A load or store that promises no alignment, which costs nothing on current processors."""
    return opcode + b"\x00" + unsigned(offset)


def either(chosen: bytes, otherwise: bytes) -> bytes:
    """Follows a condition, and works out just one of two integers."""
    return IF + TYPE_I32 + chosen + ELSE + otherwise + END


def round_up(size: int, multiple: int) -> int:
    return -(-size // multiple) * multiple
