"""Ludii works out the regions of the equipment once, on the empty board. Those that read the position keep that."""

from __future__ import annotations

from engine.machine import Field, FieldShape, FixedSites, Setup, Sites
from engine.wasm import U8, choose
from ludemes.library.base import Region, fields_read
from ludemes.library.code import Code


def freeze(code: Code, region: Region) -> None:
    """Comes before the start rules."""
    if fields_read(code, region):
        size = _site_numbers(code.setup)
        marks = code[_marks(code, region)]
        with region.sites(code).each() as site, code.when(site.indexes(size)):
            marks[site] = 1


def frozen_sites(code: Code, region: Region) -> Sites:
    if not fields_read(code, region):
        return region.sites(code)
    marks, size = code[_marks(code, region)], _site_numbers(code.setup)
    return FixedSites(code, range(size)).where(lambda site: marks[choose(site.indexes(size), site, 0)] != 0)


def _site_numbers(setup: Setup) -> int:
    return 1 + max(site for _, site in setup.sites)


def _marks(code: Code, region: Region) -> Field:
    new = Field(
        "frozen region", lambda setup: FieldShape(U8, [0] * _site_numbers(setup), (0, 1)), undone=False
    )
    return code.frozen_regions.setdefault(region, new)
