"""The few parts of a game that repair has to know by name."""

from __future__ import annotations

from string import digits

from ludemes.catalogue import Ludeme, replace_at, walk
from ludemes.catalogue.trees import with_fields
from ludemes.library.arguments import as_tuple
from ludemes.library.base import Item, Moves
from ludemes.library.boards import BoardItem
from ludemes.library.equipment.items import PieceItem
from ludemes.library.game import GameRules
from ludemes.library.roles import Role
from ludemes.library.rules.start import Start, StartRule
from ludemes.variation.refusal import Reason, Refused
from ludemes.variation.values import player_number


def player_count(rules: GameRules) -> int:
    return len(rules.players.facings())


def equipment(rules: GameRules) -> tuple[Item, ...]:
    return rules.equipment.items


def with_equipment(rules: GameRules, items: tuple[Item, ...]) -> GameRules:
    return rules if items == equipment(rules) else replace_at(rules, ("equipment", "items"), items)


def board(rules: GameRules) -> BoardItem:
    for item in equipment(rules):
        if isinstance(item, BoardItem):
            return item
    raise Refused(Reason.BAD_BOARD, "there is none")


def with_board(rules: GameRules, new: BoardItem) -> GameRules:
    old = board(rules)
    return with_equipment(rules, tuple(new if item is old else item for item in equipment(rules)))


def beyond_ludii(root: Ludeme) -> list[str]:
    """The ludemes in it that Ludii lacks."""
    return list(dict.fromkeys(node.form for node in walk(root) if node.beyond_ludii))


def start_rules(rules: GameRules) -> tuple[StartRule, ...]:
    return as_tuple(rules.rules.start.rules) if rules.rules.start else ()


def with_start_rules(rules: GameRules, steps: tuple[StartRule, ...]) -> GameRules:
    if steps == start_rules(rules):
        return rules
    return replace_at(rules, ("rules", "start"), Start(rules=steps) if steps else None)


def is_piece(item: Ludeme) -> bool:
    return isinstance(item, PieceItem)


def is_players_piece(item: Ludeme) -> bool:
    return isinstance(item, PieceItem) and item.owner not in (Role.Neutral, Role.Shared, Role.All)


def kind_of(item: Item) -> str:
    return item.name.rstrip(digits) if isinstance(item, PieceItem) else ""


def moves_of(item: Item) -> Moves | None:
    return item.moves if isinstance(item, PieceItem) else None


def with_moves(item: Item, moves: Moves | None) -> Item:
    return with_fields(item, moves=moves)


def names_of(item: Item, players: int) -> list[str]:
    """The names that rules know a piece by: "Pawn1" and "Pawn2", or "Dot0"."""
    if not isinstance(item, PieceItem):
        return []
    if item.owner is Role.Neutral:
        return [f"{item.name}0"]
    if players == 1 or not is_players_piece(item):
        return [item.name]
    owner = item.owner and player_number(item.owner)
    return [f"{item.name}{player}" for player in ([owner] if owner else range(1, players + 1))]


def piece_names(rules: GameRules) -> list[str]:
    players = player_count(rules)
    return [name for item in equipment(rules) for name in names_of(item, players)]


def split_name(name: str) -> tuple[str, int | None]:
    """("Pawn", 1) for "Pawn1"."""
    kind = name.rstrip(digits)
    return kind, None if kind == name else int(name[len(kind) :])
