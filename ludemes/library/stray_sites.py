"""Numbers that are no site, on which Ludii fails. Here they hold nothing, and play notes a quirk.

Each ludeme of Ludii's guards against some such numbers, and not against the rest.
"""

from __future__ import annotations

from engine.board import SiteKind
from engine.machine.setup import OFF
from engine.machine.surface import Surface
from engine.wasm import Value
from ludemes.catalogue.declaration import Ludeme


def expect_site(user: Ludeme, surface: Surface, site: Value, least: int | None = OFF) -> None:
    """For a site that Ludii looks up on the board or in a hand. It fails on numbers below `least` too."""
    stop = max(surface.size, surface.code.setup.hand_sites.stop)
    _note(user, surface, _outside(site, least, stop), "does not exist")


def expect_board_site(user: Ludeme, surface: Surface, site: Value, least: int | None = OFF) -> None:
    """Likewise, for one that it looks up only on the board."""
    _note(user, surface, _outside(site, least, surface.size), "is not on the board")


def expect_at_least(user: Ludeme, surface: Surface, site: Value, least: int = OFF) -> None:
    """For one that may be as high as it likes."""
    _note(user, surface, site < least, "does not exist")


def levels_to_visit(loop: Ludeme, surface: Surface, site: Value) -> Value:
    """Without stacks, Ludii gives a level to any cell that is not listed as empty, even one beyond the board."""
    code = surface.code
    if code.setup.stacks:
        expect_site(loop, surface, site, least=0)
        return code.let(surface.height(site))
    expect_at_least(loop, surface, site, least=0)
    if surface.kind is SiteKind.Cell:
        return code.let((site >= 0) & ~surface.is_empty(site))
    return code.let(surface.height(site))


def _outside(site: Value, least: int | None, stop: int) -> Value:
    return site >= stop if least is None else ~(site - least).indexes(stop - least)


def _note(user: Ludeme, surface: Surface, strays: Value, what: str) -> None:
    if strays.constant != 0:
        surface.code.quirk_if(strays, f"Ludii fails on ({user.form} ...) at a site that {what}")
