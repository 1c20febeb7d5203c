"""Unions, intersections and differences. Those of fixed sets are fixed."""

from __future__ import annotations

from collections.abc import Sequence
from functools import partial

from engine.machine.core import CodeGen
from engine.machine.sites import bitboards
from engine.machine.sites.bitboards import Mask
from engine.machine.sites.fixed import FixedSites
from engine.machine.sites.general import Sites, SiteSet, Test
from engine.machine.sites.special import JoinedSites
from engine.wasm import Bits, Value, as_value


def union(code: CodeGen, parts: Sequence[Sites]) -> Sites:
    if len(parts) == 1:
        return parts[0]
    fixed = [part for part in parts if isinstance(part, FixedSites)]
    if len(fixed) == len(parts):
        return FixedSites(code, (site for part in fixed for site in part.members))
    if all(part.has_bits or part.is_single for part in parts):
        return JoinedSites(code, parts)
    members = SiteSet(code)
    for part in parts:
        members.add_all(part)
    return members


def intersection(first: Sites, second: Sites) -> Sites:
    if isinstance(first, FixedSites) and isinstance(second, FixedSites):
        return FixedSites(first.code, set(first.members).intersection(second.members))
    return first.within(second)


def difference(kept: Sites, dropped: Sites | Value) -> Sites:
    if isinstance(dropped, Value):
        mask = bitboards.opposite(partial(Bits.single, kept.code, dropped))
        return _filter(kept, lambda site: site != dropped, mask, dropped.constant is not None)
    mask = bitboards.opposite(dropped.mask)
    return _filter(kept, lambda site: ~dropped.contains(site), mask, isinstance(dropped, FixedSites))


def _filter(sites: Sites, test: Test, mask: Mask | None, test_is_fixed: bool) -> Sites:
    if test_is_fixed and isinstance(sites, FixedSites):
        return FixedSites(sites.code, (site for site in sites.members if test(as_value(site)).constant))
    return sites.where(test, mask)
