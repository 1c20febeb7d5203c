"""Bounds on what is read, so that a mistaken file gets an error instead of taking the machine."""

from ludemes.errors import LudemeError, Place

MAX_FILE_BYTES = 10_000_000
"""Room for the largest expanded description once it is indented."""
MAX_NESTING = 100
"""Brackets inside brackets, as written and once expanded. Every walk of a tree recurses this deep."""
MAX_EXPANDED_SIZE = 1_000_000
"""Roughly the characters of a description once options, defines and ranges are expanded."""
MAX_DEFINE_ROUNDS = 200
"""Times that expansion may go through the defines: a define inside a define can take one more."""
MAX_RANGE_LENGTH = 2_000
MAX_NESTED_CALLS = 4_000
"""Calls of one define that its own expansion brings in, counting the brackets round them."""
MAX_HOLES = 200
MAX_ALTERNATIVES = 500
"""Of all the holes like `[a | b]` together. Each costs a pass over the description."""


def check_size(data: bytes, file: str) -> None:
    if len(data) > MAX_FILE_BYTES:
        raise LudemeError(f"{file} is larger than the limit of {MAX_FILE_BYTES:,} bytes")


def check_length(text: str, file: str) -> None:
    if len(text) > MAX_EXPANDED_SIZE and len(text) - sum(map(text.count, " \t\u00a0")) > MAX_EXPANDED_SIZE:
        raise LudemeError(
            f"{file} is longer than the limit of {MAX_EXPANDED_SIZE:,} characters, spaces aside",
            remedy="check that it is the right file",
        )


def too_deep(place: Place | None) -> LudemeError:
    return LudemeError(
        f"brackets nest deeper than the limit of {MAX_NESTING}",
        place,
        "flatten the rule: (and {...}), (or {...}) and (priority {...}) take lists",
    )


def too_large(place: Place | None) -> LudemeError:
    return LudemeError(
        f"the description expands beyond the limit of {MAX_EXPANDED_SIZE:,} characters",
        place,
        "look for defines, options or ranges that multiply each other",
    )
