"""An end rule means in its new game what it meant in its old one.

Two games seldom reach the same position, so both are staged: each keeps its equipment and its ending, and
gets the same start and the same moves, which scatter pieces over the board and then take them off.
"""

from __future__ import annotations

import operator
from collections.abc import Iterator
from itertools import islice
from random import Random

from engine import Game, State
from ludemes.catalogue import bind, to_line
from ludemes.catalogue.declaration import Sort
from ludemes.catalogue.trees import with_fields
from ludemes.library.game import GameRules
from ludemes.library.rules.end import End
from ludemes.library.rules.play import RuleSet
from ludemes.loading import load
from ludemes.play_diff.notation import Notation
from ludemes.sources import Source, as_trees
from ludemes.syntax import Defines, Options, parse_node
from ludemes.testing.contract import ContractViolation
from ludemes.transferring import transfer
from ludemes.transferring.naming import rules_of
from ludemes.transferring.placing import region_uses
from ludemes.variation import Refused, game_parts
from ludemes.variation.def_use import defs_and_uses
from ludemes.variation.geometry import geometry_of

_POSITIONS = 400


def check_donated_end(
    donor: Source,
    recipient: Source,
    *,
    seed: int = 0,
    options: Options = (),
    ruleset: str | None = None,
    defines: Defines = (),
) -> bool:
    """Checks that the recipient, given the donor's board and ending, judges positions as the donor does.

    Both games get the same 400 positions, which only scatter pieces. Scores stay at 0, and hands stay empty.

    Args:
        donor: A `.lud` file, or a tree.
        recipient: The same.
        seed: It fixes the transfers and the positions.
        options: As for `read`, for each game that is given as a path.
        ruleset: As for `read`, for each game that is given as a path.
        defines: As for `read`.

    Returns:
        False if there was nothing to compare: a transfer was refused, the games differ in their number of players,
        either has no ending but those of its phases, or the recipient needs its own regions for other rules.

    Raises:
        ContractViolation: If the verdicts differ.

    Examples:
        >>> from ludemes import testing
        >>> testing.check_donated_end("seeds/squava.lud", "seeds/yavalath.lud")
        True
    """
    giver, child = as_trees([donor, recipient], options, ruleset, defines)
    old, host = rules_of(giver), rules_of(child)
    if game_parts.player_count(old) != game_parts.player_count(host) or None in (
        old.rules.end,
        host.rules.end,
    ):
        return False
    if region_uses(_end(old)) and region_uses(host) > region_uses(_end(host)):
        return False
    try:
        board = to_line(game_parts.board(old))
        if game_parts.board(host) != game_parts.board(old):
            child = transfer(giver, child, board, to_line(game_parts.board(host)), seed=seed)
        child = transfer(giver, child, "rules/end", "rules/end", seed=seed)
    except Refused:
        return False
    return compare_verdicts(old, rules_of(child), Random(operator.index(seed)))


def compare_verdicts(donor: GameRules, child: GameRules, rng: Random) -> bool:
    """For two games on one board. False if they have no piece in common."""
    pairs = _paired_pieces(donor, child)
    if not pairs:
        return False
    size = geometry_of(game_parts.board(donor)).size
    # A rule such as "no pieces left" should not fire at once.
    sites = rng.sample(range(size), min(2 * len(pairs), size // 2))
    filling = rng.randrange(size // 2, size + 1)
    with (
        load(_staged(donor, list(pairs), sites, filling)) as first,
        load(_staged(child, list(pairs.values()), sites, filling)) as second,
    ):
        for wanted, got in islice(_same_positions(first, second, 2 * size, rng), _POSITIONS):
            if _verdict(wanted) != _verdict(got):
                raise ContractViolation(
                    f"with {_position(wanted)}, the ending of {donor.name} gives {_verdict(wanted)}, "
                    f"but in {child.name} it gives {_verdict(got)}"
                )
    return True


def _same_positions(first: Game, second: Game, max_plies: int, rng: Random) -> Iterator[tuple[State, State]]:
    while True:
        one, other = first.start(), second.start()
        yield one, other
        while not one.over and one.plies < max_plies:
            # The games may list their sites in different orders, but each site's pieces in the same.
            site = rng.choice(one.moves()).target
            own, its = ([move for move in state.moves() if move.target == site] for state in (one, other))
            choice = rng.randrange(len(own))
            one, other = one.play(own[choice]), other.play(its[choice])
            yield one, other


def _end(rules: GameRules) -> End:
    assert rules.rules.end is not None
    return rules.rules.end


def _paired_pieces(donor: GameRules, child: GameRules) -> dict[str, str]:
    """The child's piece for each of the donor's: the same owner's, and named by the ending in the same places."""
    old, new = (_kinds_named(rules) for rules in (donor, child))
    renamed = dict(zip(old, new, strict=False))
    pairs: dict[str, str] = {}
    for name in game_parts.piece_names(donor):
        kind, owner = game_parts.split_name(name)
        for other in game_parts.piece_names(child):
            its_kind, its_owner = game_parts.split_name(other)
            corresponds = its_kind == renamed[kind] if kind in renamed else its_kind not in new
            if corresponds and its_owner == owner and other not in pairs.values():
                pairs[name] = other
                break
    return pairs


def _kinds_named(rules: GameRules) -> list[str]:
    return [
        game_parts.split_name(name)[0]
        for name in defs_and_uses(_end(rules)).mentioned(Sort.PIECE_NAME, Sort.PIECE_KIND)
    ]


def _staged(rules: GameRules, pieces: list[str], sites: list[int], filling: int) -> GameRules:
    places = " ".join(f'(place "{pieces[n % len(pieces)]}" {site})' for n, site in enumerate(sites))
    adds = " ".join(f'(move Add (piece "{name}") (to (sites Empty)))' for name in pieces)
    text = f"""(rules {f"(start {{{places}}})" if places else ""}
        (play (if (< (count Moves) {filling - len(sites)}) (or {{{adds}}})
            (move Remove (difference (sites Board) (sites Empty)))))
        {to_line(_end(rules))})"""
    items = tuple(
        game_parts.with_moves(each, None) if game_parts.moves_of(each) else each
        for each in game_parts.equipment(rules)
    )
    return with_fields(
        game_parts.with_equipment(rules, items), mode=None, rules=bind(parse_node(text), RuleSet)
    )


def _verdict(state: State) -> str:
    return f"the ranks {state.ranks}" if state.over or any(state.ranks) else "no result"


def _position(state: State) -> str:
    pieces = state.pieces()
    placed = zip(pieces, Notation().sites(state, pieces), strict=True)
    return ", ".join(f"{piece.name} on {site}" for piece, site in placed) or "no pieces"
