"""A known game, set out as another game is, so that the same moves can be played in both."""

from __future__ import annotations

from collections import defaultdict
from itertools import takewhile

from evolve.novelty.canonical_form import SET_UP, colour_swapped, main_parts, shape
from ludemes.analysis import is_board
from ludemes.catalogue import bind, to_syntax
from ludemes.rules import GameRules
from ludemes.syntax import Braces, Call, Node, Text, Word, descendants, substituted
from ludemes.variation import game_parts


def variants(known: GameRules, game: GameRules) -> list[Node]:
    """The known game with the other's board, regions, facings, start and swap rule.

    It comes with the other's numbers and directions and with its own, and each of those in either colour.
    """
    written, model = to_syntax(known), to_syntax(game)
    swapped = bind(colour_swapped(written), GameRules) if game_parts.player_count(known) == 2 else known
    found: list[Node] = []
    for either in dict.fromkeys([known, swapped]):
        names, own = _counterparts(game, either), to_syntax(either)
        found += [_set_out(each, model, names) for each in (_with_parameters(own, model), own)]
    return list(dict.fromkeys(found))


def renamed(variant: Node, known: GameRules, game: GameRules) -> Node:
    """A variant of the known game, with the other game's names for those kinds of piece that match one to one."""
    names = _counterparts(game, known)
    kinds = {own: game_parts.split_name(own)[0] for own in names}
    mixed = {kinds[own] for own in names if game_parts.split_name(names[own])[0] != names[kinds[own]]}
    back = {Text(theirs): Text(own) for own, theirs in names.items() if kinds[own] not in mixed}
    return substituted(variant, lambda node: back.get(node, node) if isinstance(node, Text) else node)


def misere(game: GameRules) -> GameRules:
    """With every win a loss, and every loss a win."""

    def reverse(node: Node) -> Node:
        match node:
            case Call("result", (who, Word("Win" | "Loss" as result))):
                return Call("result", (who, Word("Loss" if result == "Win" else "Win")))
        return node

    return bind(substituted(to_syntax(game), reverse), GameRules)


def results(game: GameRules) -> set[str]:
    """Who can win or lose, however that is worded."""
    calls = (node for node in descendants(to_syntax(game)) if isinstance(node, Call))
    return {shape(call) for call in calls if call.head == "result"}


def _with_parameters(known: Node, model: Node) -> Node:
    """Each part gives way to one of the model's that differs from it only in numbers and directions."""
    offered: defaultdict[str, list[Call]] = defaultdict(list)
    for part in dict.fromkeys(_nameless_rules(model)):
        offered[shape(part)].append(part)
    own, taken = set(_nameless_rules(known)), dict[Node, Node]()

    def adopt(node: Node) -> Node:
        if isinstance(node, Call) and node in own and (alike := offered.get(shape(node))):
            others = [part for part in alike if part not in own]
            spare = [part for part in others if part not in taken.values()]
            return taken.setdefault(node, node if node in alike else (spare or others or [node])[0])
        return node

    return substituted(known, adopt)


def _nameless_rules(game: Node) -> list[Call]:
    parts = [*(part for part in main_parts(game) if part.head == "piece"), *_rules(game, is_set_up=False)]
    calls = [node for part in parts for node in descendants(part) if isinstance(node, Call)]
    return [call for call in calls if not any(isinstance(node, Text) for node in descendants(call))]


def _set_out(known: Node, model: Node, names: dict[str, str]) -> Node:
    def rename(node: Node) -> Node:
        return Text(names.get(node.text, node.text)) if isinstance(node, Text) else node

    equipment = {_identity(item): item for item in _equipment(model) if item.head != "piece"}
    for item in _equipment(known):
        equipment.setdefault(_identity(item), item)
    for piece in _equipment(model):
        # One that the known game lacks may still stand on the board at the start.
        if piece.head == "piece" and not any(Text(name) in piece.arguments for name in names):
            equipment.setdefault(_identity(piece), Call("piece", _heading(piece)))
    set_up = [substituted(rule, rename) for rule in _rules(model, is_set_up=True)]
    players, theirs = _first(model, "players"), _first(known, "players")
    match theirs:
        case Call(_, (Braces((_, _)),)) if isinstance(players.arguments[0], Word):
            players = theirs  # Its pieces need a way to face.
    rules = Call("rules", (*set_up, *_rules(known, is_set_up=False)))
    mode = [part for part in main_parts(known) if part.head == "mode"]
    items = Call("equipment", (Braces(tuple(equipment.values())),))
    return Call("game", (Text("Game"), players, *mode, items, rules))


def _counterparts(game: GameRules, known: GameRules) -> dict[str, str]:
    """The known game's name for each of the game's pieces and kinds of piece: the same, or the same owner's next."""
    own, theirs = game_parts.piece_names(game), game_parts.piece_names(known)
    spare, names = [name for name in theirs if name not in own], dict[str, str]()
    for name in own:
        kind, owner = game_parts.split_name(name)
        alike = (
            [name] if name in theirs else [each for each in spare if game_parts.split_name(each)[1] == owner]
        )
        if alike:
            spare = [each for each in spare if each != alike[0]]
            names |= {name: alike[0], kind: game_parts.split_name(alike[0])[0]}
    return names


def _identity(item: Call) -> tuple[object, ...]:
    return ("board",) if is_board(item) else (item.head, *_heading(item))


def _heading(item: Call) -> tuple[Node, ...]:
    """Its name and its owner."""
    return tuple(takewhile(lambda part: isinstance(part, Text | Word), item.arguments))


def _equipment(game: Node) -> list[Call]:
    return [part for part in main_parts(game) if part.head not in ("players", "mode", "rules")]


def _rules(game: Node, is_set_up: bool) -> list[Node]:
    parts = _first(game, "rules").arguments
    return [part for part in parts if (isinstance(part, Call) and part.head in SET_UP) == is_set_up]


def _first(game: Node, head: str) -> Call:
    return next(call for call in main_parts(game) if call.head == head)
