"""When a condition may read fields that are kept up as pieces change, in place of the board itself."""

from __future__ import annotations

from ludemes.library.code import Code


def trusts_upkeep(code: Code) -> bool:
    """`(is Threatened)` stands a piece on the board while it looks, and tells no field."""
    return code.optimise and not any(part.form == "is Threatened" for part in code.symbols.ludemes)
