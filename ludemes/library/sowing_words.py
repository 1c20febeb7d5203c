"""What the rules and the board of a sowing game show, for the English to use a mancala's words."""

from __future__ import annotations

from collections.abc import Callable

from ludemes.catalogue import Ludeme, children, to_line
from ludemes.english.narrator import Narrator
from ludemes.library.code import Code, code_of

_READS_MARKS = ("is Pending", "sites Pending", "value Pending")
_RELAY = "(if (is Pending) (sites Pending) "


def opposite_pit(say: Narrator, site: Ludeme, reached: Callable[[int, int], int] | None = None) -> str | None:
    """Its name, on a board with a row of pits for each of two players.

    `reached` gives the pit that the rule names, from a player and a pit. Without it, the rule steps north for
    Player 1 and south for Player 2.
    """
    sides, board, pit = _sides(say), say.coordinates.board, say.site(site)
    if sides is None:
        return None
    is_own = dict(say.names).get("own_side") == pit
    if reached is not None and not (
        is_own
        and all(
            reached(player, own) in far and board.column(reached(player, own)) == board.column(own)
            for player, near, far in ((1, *sides), (2, *sides[::-1]))
            for own in near
        )
    ):
        return None
    if not is_own:
        say.define("opposite", "across the board; but a pit that is not on your side is its own opposite")
    return "the opposite pit" if pit == "the last pit" else f"the pit opposite {pit}"


def _sides(say: Narrator) -> tuple[tuple[int, ...], tuple[int, ...]] | None:
    board = say.coordinates.board
    if not say.facts.has("sow") or say.facts.setup.players != 2:
        return None
    owned = [node for node in code_of(say).symbols.ludemes if node.form == "regions"]
    found = []
    for row, owner in enumerate(("P1", "P2")):
        regions = [part for item in owned if getattr(item, "owner", None) == owner for part in children(item)]
        pits = say.facts.members(regions[0]) if len(regions) == 1 else None
        if not pits or any(board.row(pit) != row for pit in pits):
            return None
        found.append(pits)
    return (found[0], found[1]) if all(board.row(site) < 2 for site in range(len(board))) else None


def sows_in_relays(say: Narrator) -> bool:
    """Whether marks serve only to make a player who moves again sow the marked pit."""
    return code_of(say).analysis(_sows_in_relays)


def _sows_in_relays(code: Code) -> bool:
    nodes = code.symbols.ludemes
    choices = [node for node in nodes if node.form.split()[:1] == ["move"]]
    if len(choices) != 1 or not to_line(choices[0]).startswith(f"(move Select (from {_RELAY}"):
        return False
    marks = sum(node.form == "set Pending" for node in nodes)
    paired = sum(relay_mark(children(node)) is not None for node in nodes if node.form == "and")
    reads = sum(node.form in _READS_MARKS for node in nodes)
    return code.has_form("sow") and reads == 2 and marks == paired


def relay_mark(effects: list[Ludeme]) -> Ludeme | None:
    """Of effects that mark one pit and give another move, the one that marks it."""
    marks = [each for each in effects if each.form == "set Pending"]
    again = any(to_line(each) == "(moveAgain)" for each in effects)
    return (
        marks[0] if again and len(marks) == 1 and hasattr(getattr(marks[0], "what", None), "sort") else None
    )
