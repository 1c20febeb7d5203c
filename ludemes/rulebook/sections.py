"""The sections of a rule sheet: the ludemes' English, among the defaults that a person needs to be told."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator
from dataclasses import replace
from functools import lru_cache

from engine.board import SiteKind
from engine.machine import Trait
from engine.machine.play.turn import TURNS_EACH
from ludemes.english.coordinates import DASH
from ludemes.english.narrator import Narrator
from ludemes.english.prose import plain, sentences, series
from ludemes.library.arguments import as_tuple
from ludemes.library.boards.kinds import BoardItem
from ludemes.library.code import code_of
from ludemes.library.equipment.items import Component
from ludemes.library.game import GameRules
from ludemes.library.moves.for_each_piece import sole_piece_move
from ludemes.library.rules.place import PlaceMany, PlaceOne
from ludemes.rulebook.explanation import Explanation, Section
from ludemes.rulebook.facts import GameFacts
from ludemes.rulebook.layout import count_sentences, passages

TOO_LONG = f"a game that reaches {TURNS_EACH:,} turns for each player is drawn"


class _Usual(str):
    """What nearly every game says, which is not counted among its sentences of rules."""


def narrator(game: GameRules) -> Narrator:
    facts = GameFacts(game)
    return Narrator(facts, facts.setup.board.kind)


@lru_cache(maxsize=2)
def narrator_after_sheet(game: GameRules) -> Narrator:
    """Its lettered terms are those of the rule sheet, and it uses one only where it must."""
    say, _ = _told(game)
    say.facts.repeated, say.facts.said = None, {}
    return say


def _told(game: GameRules) -> tuple[Narrator, dict[str, list[str]]]:
    say = replace(narrator(game), live=frozenset())
    _parts(say, game)
    say.facts.start_over()
    return say, _parts(say, game)


def sheet(game: GameRules) -> Explanation:
    say, parts = _told(game)
    rules = [*parts["Play"], *parts["How the pieces move"], *parts["End"], *say.facts.lettered_rules]
    count = sum(count_sentences(text) for text in rules if not isinstance(text, _Usual))
    parts["Terms"] = [f"{term}: {meaning}" for term, meaning in say.facts.terms.items()]
    if any(DASH in text for texts in parts.values() for text in texts) and say.coordinates.is_labelled:
        parts["Equipment"].insert(
            1, f"a range such as A1{DASH}C2 means the whole block with those two corners"
        )
    found = tuple(section(title, texts) for title, texts in parts.items() if texts)
    return Explanation(plain(game.name), found, count)


def section(title: str, texts: Iterable[str]) -> Section:
    return Section(title, tuple(each for text in texts if text for each in passages(text)))


def _parts(say: Narrator, game: GameRules) -> dict[str, list[str]]:
    return {
        "Equipment": list(_equipment(say, game)),
        "Set-up": list(_set_up(say, game)),
        "Play": list(_play(say, game)),
        "How the pieces move": list(_pieces(say, game)),
        "End": list(_end(say, game)),
    }


def _equipment(say: Narrator, game: GameRules) -> Iterator[str]:
    items = game.equipment.items
    for board in (item for item in items if isinstance(item, BoardItem)):
        yield sentences(say(board), *_geometry(say))
    kinds: dict[str, list[str]] = {}
    for item in (item for item in items if isinstance(item, Component)):
        kinds.setdefault(item.introduced(say, "\0"), []).append(plain(item.name))
    yield sentences(*(text.replace("\0", series(names)) for text, names in kinds.items()))
    # A map is given among the terms, where it is known what its numbers stand for.
    yield from (
        say(item) for item in items if not isinstance(item, BoardItem | Component) and item.form != "map"
    )
    if say.facts.setup.stacks:
        yield "pieces stack: one that arrives goes on top. Levels count from 0 at the bottom"


def _geometry(say: Narrator) -> Iterator[str]:
    board, noun, coordinates = say.facts.setup.board, say.noun, say.coordinates
    named = "by column letter and row number" if coordinates.is_labelled else "by number"
    yield f"play is on its {len(board)} {noun}s, which are named {named} as in the board's picture"
    yield "north is the top of the picture"
    if say.facts.has("sow"):
        return
    if board.kind is SiteKind.Cell:
        corners = not say.same_steps("Adjacent", "Orthogonal")
        diagonals = " or a corner, so diagonals count in steps and lines" * corners
        yield f"cells are adjacent if they share a side{diagonals}"
        if corners and say.is_grid:
            yield "orthogonal means across a side, and diagonal across a corner"
    elif board.kind is SiteKind.Vertex:
        yield f"{noun}s are adjacent if a line of the board joins them, and straight lines follow those lines"
    else:
        yield "edges are adjacent if they share an end"
        return
    most = max(len(board.steps(site, "Orthogonal")) for site in range(len(board)))
    if most != len(board.supported("Orthogonal")):
        yield f"a line from one adjacent {noun} to the next is straight if it bends by at most 14 degrees at each"


def _set_up(say: Narrator, game: GameRules) -> Iterator[str]:
    start = game.rules.start
    steps = as_tuple(start.rules) if start else ()
    texts = [say.effect(step) for step in steps]
    yield from texts or ["the board starts empty"]
    if any(re.search(r"\b(your?|yours|enemy)\b", text) for text in texts):
        yield 'in the set-up, "you" is Player 1'
    named = [
        site for step in steps if isinstance(step, PlaceMany | PlaceOne) for site in _sites_named(say, step)
    ]
    if len(set(named)) < len(named) and not say.facts.setup.stacks:
        adding = ", and the numbers add up" * (Trait.COUNTS in say.facts.setup.traits)
        yield f"where two steps name the same {say.noun}, the kind of piece that was put there first stays{adding}"


def _sites_named(say: Narrator, step: PlaceMany | PlaceOne) -> set[str]:
    if isinstance(step, PlaceOne):
        return {say.site(where)} if (where := step.coord or step.site) else set()
    if step.region is not None:
        return set(map(say.label, say.facts.members(step.region) or ()))
    return set(map(say.site, step.coordinates or step.sites or ()))


def _play(say: Narrator, game: GameRules) -> Iterator[str]:
    yield _Usual(say(game))
    yield from game.rules.turns(say)
    if say.facts.has("move Pass", "pass"):
        yield _Usual("if you have no legal move, you pass")
    else:
        yield _Usual("you must move if you can; if you cannot, you pass")
    yield from (say(rule) for rule in (as_tuple(game.rules.meta.rules) if game.rules.meta else ()))


def _pieces(say: Narrator, game: GameRules) -> Iterator[str]:
    if sole_piece_move(code_of(say)) or not any(
        node.form == "forEach Piece" and not getattr(node, "moves", None)
        for node in code_of(say).symbols.ludemes
    ):
        return
    by_rule: dict[str, list[str]] = {}
    for item in game.equipment.items:
        if isinstance(item, Component) and item.moves is not None:
            by_rule.setdefault(replace(say, live=frozenset({"from"}))(item.moves), []).append(
                item.called(say)
            )
    yield from (f"{series(names)}: {text}" for text, names in by_rule.items())
    pieces = zip(say.facts.setup.pieces, code_of(say).symbols.piece_moves, strict=True)
    if any(moves is None and 0 < piece.owner < say.facts.setup.shared for piece, moves in pieces):
        yield _Usual(f"{'other' if by_rule else 'the'} pieces have no moves of their own")


def _end(say: Narrator, game: GameRules) -> Iterator[str]:
    end = game.rules.end
    if end is not None:
        yield say(end)
    passes = Trait.NO_PASS_DRAW not in say.facts.setup.traits
    everyone = "both players pass" if say.facts.setup.players == 2 else "all the players pass"
    by_passes = f"if {everyone} in a row and no rule has ended the game, it is drawn"
    yield _Usual(sentences(by_passes * passes, TOO_LONG))
