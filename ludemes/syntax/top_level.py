"""What may stand outside the game. Ludii takes the first ludeme of a file for the game, and reads no other."""

from __future__ import annotations

from collections.abc import Iterator

from ludemes.errors import LudemeError, did_you_mean, visible
from ludemes.syntax.metadata import is_metadata
from ludemes.syntax.node_builder import NodeBuilder
from ludemes.syntax.nodes import Call, Word
from ludemes.syntax.terms import Group, Term

_GAME_HEADS = ("game", "match")
_SECTIONS = ("define", "option", "rulesets", "metadata")
_PARTS = {
    *("players", "mode", "equipment", "board", "piece", "games", "subgame"),
    *("rules", "meta", "start", "play", "move", "then", "phase", "nextPhase"),
    *("end", "if", "forEach", "result", "byScore", "payoffs"),
}
"""What a stray ")" cuts off a game has one of these at its top."""


def without_ignored(body: Group) -> Group:
    """A file's terms, less its metadata and the ludemes after the game that mean nothing to it."""
    kept: list[Term] = []
    has_game = past_metadata = False
    for term in _outermost(body):
        if is_metadata(term):
            past_metadata = has_game
        elif not isinstance(term, Group):
            kept += [term] * (not past_metadata)
        elif not has_game or term.head in _GAME_HEADS or (not past_metadata and _may_hold_rules(term)):
            kept.append(term)
            has_game = True
    return body.holding(kept)


def _outermost(group: Group) -> Iterator[Term]:
    """Braces and doubled brackets hide nothing."""
    for term in group.terms:
        if isinstance(term, Group) and (
            term.bracket == "{" or any(isinstance(t, Group) for t in term.terms[:1])
        ):
            yield from _outermost(term)
        else:
            yield term


def _may_hold_rules(group: Group) -> bool:
    """Whether it is a part of a game, a misspelt section or a call of a define."""
    if group.head is None:
        return bool(group.terms)
    is_remark = all(isinstance(term, Word) for term in group.terms)
    return group.head in {*_PARTS, *_SECTIONS} or (
        not is_remark and bool(did_you_mean(group.head, _SECTIONS))
    )


def only_game(body: Group, builder: NodeBuilder, file: str) -> Call:
    # To Ludii, words outside every bracket are comments, and its own games rely on that.
    nodes = builder.nodes([term for term in without_ignored(body).terms if isinstance(term, Group)])
    games = [node for node in nodes if isinstance(node, Call) and node.head in _GAME_HEADS]
    if not games:
        first = nodes[0] if nodes else None
        guess = did_you_mean(first.head, _GAME_HEADS) if isinstance(first, Call) else None
        remedy = guess or 'a description is (game "Name" (players ...) (equipment {...}) (rules ...))'
        if first:
            raise LudemeError("expected (game ...)", first.place, remedy)
        start = visible(body.place.line_text)[:60].strip() if body.place else ""
        raise LudemeError(f"{file} holds no game" + f", but begins: {start}" * bool(start), remedy=remedy)
    if len(games) > 1:
        raise LudemeError(
            "a file holds one game, and this is a second", games[1].place, "give it its own file"
        )
    for node in nodes:
        if node is not games[0]:
            guess = did_you_mean(node.head, _SECTIONS) if isinstance(node, Call) else None
            remedy = guess or 'look for a ")" that closes the game too soon, or begin a comment with //'
            raise LudemeError("this stands outside the game", node.place, remedy)
    return games[0]
