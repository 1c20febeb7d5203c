"""Numbers that are no site, on which Ludii fails. Here they hold nothing, and play notes a quirk.

Each ludeme of Ludii's guards against some such numbers, and not against the rest.
"""

from __future__ import annotations

from engine.board import SiteKind
from engine.machine import OFF, SiteView
from engine.wasm import Value
from ludemes.catalogue.declaration import Ludeme


def expect_site(user: Ludeme, view: SiteView, site: Value, least: int | None = OFF) -> None:
    """For a site that Ludii looks up on the board or in a hand. It fails on numbers below `least` too."""
    stop = max(view.size, view.code.setup.hand_sites.stop)
    _note(user, view, _outside(site, least, stop), "does not exist")


def expect_board_site(user: Ludeme, view: SiteView, site: Value, least: int | None = OFF) -> None:
    """Likewise, for one that it looks up only on the board."""
    _note(user, view, _outside(site, least, view.size), "is not on the board")


def expect_at_least(user: Ludeme, view: SiteView, site: Value, least: int = OFF) -> None:
    """For one that may be as high as it likes."""
    _note(user, view, site < least, "does not exist")


def levels_to_visit(loop: Ludeme, view: SiteView, site: Value) -> Value:
    """Without stacks, Ludii gives a level to any cell that is not listed as empty, even one beyond the board."""
    code = view.code
    if code.setup.stacks:
        expect_site(loop, view, site, least=0)
        return code.let(view.height(site))
    expect_at_least(loop, view, site, least=0)
    if view.kind is SiteKind.Cell:
        return code.let((site >= 0) & ~view.is_empty(site))
    return code.let(view.height(site))


def _outside(site: Value, least: int | None, stop: int) -> Value:
    return site >= stop if least is None else ~(site - least).indexes(stop - least)


def _note(user: Ludeme, view: SiteView, strays: Value, what: str) -> None:
    if strays.constant != 0:
        view.code.quirk_if(strays, f"Ludii fails on ({user.form} ...) at a site that {what}")
