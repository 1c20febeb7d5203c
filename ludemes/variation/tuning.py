"""A game's tunings: the small changes that adjust its balance and length, and leave its idea alone."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from contextlib import suppress
from enum import StrEnum
from random import Random
from typing import Any, NamedTuple, Self

from ludemes.catalogue import Path, Sort, Value, paths, replace_at, walk, with_fields
from ludemes.library.arguments import as_tuple
from ludemes.library.boards.kinds import BoardItem, Graph
from ludemes.library.game import GameRules
from ludemes.library.literals import Integer
from ludemes.library.numbers.arithmetic import Plus
from ludemes.library.numbers.players_and_turns import Score
from ludemes.library.roles import Role
from ludemes.library.rules.end import ByScore, FinalScore
from ludemes.library.rules.meta import Meta, SwapRule
from ludemes.variation import game_parts
from ludemes.variation.boards import is_on_board
from ludemes.variation.composing import compose
from ludemes.variation.geometry import geometry_of
from ludemes.variation.grafting import Graft, graft
from ludemes.variation.points import mutation_points
from ludemes.variation.refusal import Refused
from ludemes.variation.semantics import sort_of
from ludemes.variation.start_position import armies, start_pieces, with_army
from ludemes.variation.tidying import tidy
from ludemes.variation.values import whole_number, with_token

_KOMIS = (1, 2, 4)
_SHAPES = ("(square 7)", "(hex 5)", "(hex Diamond 7)", "(hex Triangle 9)", "(tri Hexagon 4)")
_SEATS = {Role.P1: 1, Role.P2: -1}


class TuningKind(StrEnum):
    """The values are stored in run.db as the names of operators."""

    BOARD = "tune_board", "tunes the size of the board"
    SHAPE = "tune_shape", "gives the board another shape"
    NUMBER = "tune_number", "tunes a number"
    KOMI = "tune_komi", "gives one player points"
    ARMY = "tune_army", "gives one side a piece more or fewer"
    SWAP = "tune_swap", "adds the swap rule, or takes it out"

    wording: str

    def __new__(cls, value: str, wording: str = "") -> Self:
        kind = str.__new__(cls, value)
        kind._value_, kind.wording = value, wording
        return kind


class Tuning(NamedTuple):
    """One change, and the game that it makes."""

    kind: TuningKind
    step: int
    """What is added to a size or a number. For the other kinds, it is above 0 if the first seat gains."""
    path: Path
    removed: Value | None
    added: Value | None
    rules: GameRules


def tunings(
    rules: GameRules,
    sites: range | None = None,
    tidier: Callable[[GameRules], GameRules] = tidy,
    steps: tuple[int, ...] = (1, -1),
) -> list[Tuning]:
    """Every different game that is one tuning away. A resized board has a number of sites in `sites`."""
    found = list(_renumbered(rules, sites, tidier, steps))
    if game_parts.player_count(rules) == len(_SEATS):
        found += [*_with_komi(rules), *(list(_with_other_army(rules)) or _with_swap_toggled(rules))]
    distinct: dict[GameRules, Tuning] = {}
    for tuning in found:
        if tuning.rules != rules:
            distinct.setdefault(tuning.rules, tuning)
    return list(distinct.values())


def reshapings(rules: GameRules, sites: range | None = None) -> list[Tuning]:
    """The game on each of the usual boards, with about as many sites as it has. Evolution has its own ways to them."""
    found = []
    for point in mutation_points(rules):
        if isinstance(point.owner, BoardItem) and isinstance(point.value, Graph):
            for shape in (compose(Graph, text) for text in _SHAPES):
                with suppress(Refused):
                    changed = graft(rules, Graft(point, shape), Random(0), sites)
                    found.append(Tuning(TuningKind.SHAPE, 0, point.path, point.value, shape, changed))
    return [each for each in found if each.rules != rules]


def smaller_boards(rules: GameRules, most_sites: int) -> list[GameRules]:
    """The game on ever smaller boards, each with its longest side one shorter, from the first with so few sites."""
    shrunk = [each for each in _renumbered(rules, None, tidy, (-1,)) if each.kind is TuningKind.BOARD]
    if not shrunk:
        return []
    smaller = max(shrunk, key=lambda each: (each.removed and whole_number(each.removed)) or 0).rules
    is_small = geometry_of(game_parts.board(smaller)).size <= most_sites
    return [smaller] * is_small + smaller_boards(smaller, most_sites)


def without_swap(rules: GameRules) -> GameRules:
    return next((each.rules for each in _with_swap_toggled(rules) if each.step > 0), rules)


def _renumbered(
    rules: GameRules, sites: range | None, tidier: Callable[[GameRules], GameRules], steps: tuple[int, ...]
) -> Iterator[Tuning]:
    """Each amount, moved by each step. A 0 mostly means "none", so it neither comes nor goes."""
    points = [point for point in mutation_points(rules) if point.value is not None]
    # The 6 of "the pit 6 after this one" is geometry, and no amount.
    others = [point.path for point in points if sort_of(point.value, point.shapes) not in (None, Sort.AMOUNT)]
    for point in points:
        if point.value is None or any(map(point.lies_within, others)):
            continue
        old = whole_number(point.value) or 0
        kind = TuningKind.BOARD if is_on_board(point) else TuningKind.NUMBER
        for step in steps:
            if min(old, old + step) > 0:
                new = with_token(point.value, old + step)
                with suppress(Refused):
                    changed = graft(rules, Graft(point, new), Random(0), sites, tidier=tidier)
                    yield Tuning(kind, step, point.path, point.value, new, changed)


def _with_other_army(rules: GameRules) -> Iterator[Tuning]:
    """Only for sides that are unlike already. The swap rule would merely hand the better side to the other seat."""
    with suppress(Refused):
        on_board = armies(rules)
        kinds = [(*game_parts.split_name(name), len(sites)) for name, sites in on_board.items()]
        if all((kind, 3 - (player or 0), count) in kinds for kind, player, count in kinds):
            return
        board, held = geometry_of(game_parts.board(rules)), {piece.site for piece in start_pieces(rules)}
        for name, sites in on_board.items():
            side = 1 if game_parts.split_name(name)[1] == 1 else -1
            beside = {near for site in sites for near in board.neighbours(site)} - held
            # A lone piece is most often a king, of which there must be just one.
            for site in sorted({*sites, *beside}) if len(sites) > 1 else ():
                changed = with_army(rules, name, set(sites) ^ {site})
                old, new = rules.rules.start, changed.rules.start
                yield Tuning(
                    TuningKind.ARMY, side if site in beside else -side, ("rules", "start"), old, new, changed
                )


def _with_komi(rules: GameRules) -> Iterator[Tuning]:
    """The points are added when the scores are compared, since a rule might overwrite any given at the start."""
    counts = [(path, node) for path, node in paths(rules) if isinstance(node, ByScore)]
    if not counts:
        return
    path, first = counts[0]
    for who, side in _SEATS.items():
        for komi in _KOMIS:
            changed = rules
            for place, count in counts:
                changed = replace_at(changed, place, _raised(count, who, komi))
            step = side * komi * (-1 if first.misere else 1)
            yield Tuning(TuningKind.KOMI, step, path, first, _raised(first, who, komi), changed)


def _raised(count: ByScore, who: Role, komi: int) -> ByScore:
    """A komi that the player already has is increased."""
    finals = list(count.scores or ())
    # Each score overrules those before it, and one for a role such as `Mover` may be this player's.
    latest = next((final.who for final in finals[::-1] if final.who is who or final.who not in _SEATS), None)
    if latest is not who:
        finals.append(FinalScore(who=who, score=Score(who=who)))
    at = max(index for index, final in enumerate(finals) if final.who is who)
    score = finals[at].score
    if isinstance(score, Plus) and isinstance(score.right, Integer):
        komi, score = komi + score.right.value, score.left
    operands: dict[str, Any] = {"left": score, "right": Integer(value=komi)}
    finals[at] = with_fields(finals[at], score=Plus(**operands))
    return with_fields(count, scores=tuple(finals))


def _with_swap_toggled(rules: GameRules) -> Iterator[Tuning]:
    """Where a turn may have several moves, the swap would be offered in the middle of one."""
    path: Path = ("rules", "meta")
    old = next((node for at, node in paths(rules) if at == path and isinstance(node, Meta)), None)
    before = as_tuple(old.rules) if old else ()
    others = tuple(rule for rule in before if not isinstance(rule, SwapRule))
    after = (*others, SwapRule()) if others == before else others
    new = Meta(rules=after if len(after) > 1 else after[0]) if after else None
    if others != before or not any(node.form == "moveAgain" for node in walk(rules)):
        yield Tuning(TuningKind.SWAP, len(before) - len(after), path, old, new, replace_at(rules, path, new))
