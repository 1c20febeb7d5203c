"""A subtree of one game put into another, and the result mended."""

from __future__ import annotations

import operator
from dataclasses import replace
from random import Random
from typing import Literal, NamedTuple, TypeAlias, get_args

from engine import PlayError
from engine.errors import InvalidValue
from ludemes.catalogue import to_syntax
from ludemes.errors import LudemeError, abridged
from ludemes.library.boards import BoardItem
from ludemes.library.game import GameRules
from ludemes.loading import load
from ludemes.sources import Source, as_tree, as_trees
from ludemes.syntax import Defines, Options, Tree
from ludemes.syntax.nodes import Call
from ludemes.transferring.naming import NamedPoint, Subtree, find, rules_of
from ludemes.transferring.placing import places_for, with_donors_regions
from ludemes.variation import Graft, Reason, Refused, game_parts, graft, tidy
from ludemes.variation.boards import is_on_board
from ludemes.variation.geometry import geometry_of
from ludemes.variation.points import put

Mode: TypeAlias = Literal["replace", "add", "and", "or"]
MODES: tuple[Mode, ...] = get_args(Mode)

_TRIAL_GAMES, _TRIAL_PLIES, _TRIAL_FUEL = 20, 300, 20_000_000_000
_EXPLANATIONS = {
    Reason.WRONG_KIND: "it does another job than what belongs there",
    Reason.UNSET_REGISTER: "it reads a site, such as (from) or (to), that nothing sets there",
    Reason.POINTLESS: "it would repeat a rule, be constant, or ask for a longer line than the board has",
    Reason.AMBIGUOUS: "Ludii would take it for another argument",
}


class Transplant(NamedTuple):
    child: Tree
    part: NamedPoint
    place: NamedPoint


def transfer(
    donor: Source,
    recipient: Source,
    part: str | Subtree,
    at: str | Subtree | None = None,
    *,
    mode: Mode = "replace",
    seed: int = 0,
    options: Options = (),
    ruleset: str | None = None,
    defines: Defines = (),
) -> Tree:
    """Puts a part of one game into another, and repairs the result so that it plays.

    Args:
        donor: A `.lud` file, or a tree.
        recipient: The same.
        part: One of the donor's `subtrees`, its path or the end of that ("end/if[2]"), its name ("is Line") or text.
        at: The place in the recipient, named in the same way, that the part goes at or inside. By default it is
            the place most like the one that the part came from.
        mode: The part replaces what is there, or with "add" goes beside it, or with "and" or "or" is joined to it.
        seed: It settles any choice.
        options: As for `read`, for each game that is given as a path.
        ruleset: As for `read`, for each game that is given as a path.
        defines: As for `read`.

    Returns:
        The recipient with the part in it.

    Raises:
        Refused: If the part cannot be made to work there.
        LudemeError: If a description is faulty, or has no such part.

    Examples:
        >>> import ludemes
        >>> child = ludemes.transfer("seeds/hex.lud", "seeds/squava.lud", "end")
        >>> "(is Connected Mover)" in str(child)
        True
    """
    donor, recipient = as_trees([donor, recipient], options, ruleset, defines)
    return transfer_in_detail(donor, recipient, part, at, mode, seed).child


def transfer_in_detail(
    donor: Source, recipient: Source, part: str | Subtree, at: str | Subtree | None, mode: Mode, seed: int
) -> Transplant:
    require_mode(mode)
    giver, tree = rules_of(as_tree(donor)), as_tree(recipient)
    rules, rng = rules_of(tree), Random(operator.index(seed))
    source, target = find(giver, part, any_copy=True), None if at is None else find(rules, at)
    refusals = []
    for place in places_for(source, rules, target, mode, rng):
        try:
            child = _grafted(giver, rules, source, place, mode, rng)
        except Refused as refused:
            why = refused.detail or _EXPLANATIONS.get(refused.reason, "")
            if refused.reason is Reason.UNSET_REGISTER and refused.detail:
                why = f"nothing there sets {refused.detail.replace('!', '')}"
            attempt = f"putting {abridged(source.text)} at {place.path}"
            refusals.append(Refused(refused.reason, f"{why} ({attempt})" if why else attempt))
            continue
        game = to_syntax(child)
        assert isinstance(game, Call)
        return Transplant(tree if child is rules else replace(tree, game=game), source, place)
    raise refusals[0]


def require_mode(mode: Mode) -> None:
    if mode not in MODES:
        raise InvalidValue(f"mode must be one of {', '.join(map(repr, MODES))}, not {mode!r}")


def _grafted(
    donor: GameRules, rules: GameRules, part: NamedPoint, place: NamedPoint, mode: Mode, rng: Random
) -> GameRules:
    value, point = part.point.value, place.point
    assert value is not None
    edit, sites = Graft(point, value, donor, mode if mode in ("and", "or") else None), None
    if edit.connective is None and (is_on_board(point) or isinstance(point.value, BoardItem)):
        # Evolution resizes a new board to match the old. One that is asked for by name comes as it is.
        size = geometry_of(game_parts.board(put(rules, point, value))).size
        edit, sites = edit._replace(donor=None), range(size, size + 1)
    host = with_donors_regions(rules, point, value, donor) if mode == "replace" else rules
    child = graft(host, edit, rng, sites, linked=False)
    if child == tidy(rules):
        if point.value is None:
            raise Refused(Reason.POINTLESS, "nothing would use it")
        return rules
    if fault := fault_of(child):
        load(rules).close()  # A recipient that never compiled is the caller's error.
        raise Refused(Reason.UNPLAYABLE, fault)
    return child


def fault_of(rules: GameRules) -> str | None:
    """Why the game does not compile, or fails in random play."""
    try:
        with load(rules) as game:
            game.playouts(_TRIAL_GAMES, max_plies=_TRIAL_PLIES, fuel=_TRIAL_FUEL)
    except LudemeError as error:
        return error.message
    except PlayError as error:
        return str(error)
    return None
