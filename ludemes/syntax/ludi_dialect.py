"""The dialect of Ludi, Ludii's forerunner, as far as it is published. The rest is refused, not guessed."""

from __future__ import annotations

from dataclasses import replace

from ludemes.errors import LudemeError, Place, Unsupported
from ludemes.syntax.nodes import Braces, Call, Labelled, Node, Text, Word

_RESULTS = {"win": "Win", "lose": "Loss"}
_BOARDS = "(board (tiling square) (size 3 3)) or (board (tiling hex) (shape hex) (size 5))"
_ENDS = "(All win TEST) or (All lose TEST)"
_TESTS = "(in-a-row 3), (and TEST TEST...), (or TEST TEST...) or (not TEST)"


def is_ludi_game(call: Call) -> bool:
    """Ludi's games hold their board themselves, where Ludii's have equipment and rules."""
    if call.head != "game" or _heads(call) & {"board", "equipment", "rules"} != {"board"}:
        return False
    has_bare_name = isinstance(call.arguments[0], Word)
    return has_bare_name or any(isinstance(each, Call) and is_ludi_board(each) for each in call.arguments)


def is_ludi_board(call: Call) -> bool:
    return call.head == "board" and "size" in _heads(call)


def modern_game(game: Call) -> Call:
    """The same game in Ludii's words. What is rewritten keeps its place, for errors to point at."""
    name, *rest = game.arguments
    if not isinstance(name, Word | Text):
        raise LudemeError("this game has no name", game.place, "write (game Name (board ...) (end ...))")
    clauses = _clauses(game, rest, "players", "board", "end", *_RESULTS)
    if players := clauses.get("players"):
        _check_players(players)
    graph, line_options = _graph(clauses["board"])
    endings = [
        _ending(rule, line_options)
        for clause in clauses.values()
        for rule in (clause.arguments if clause.head == "end" else [clause] * (clause.head in _RESULTS))
    ]
    if not endings:
        raise LudemeError("this game has no end rule", game.place, "add one: (end (All win (in-a-row 3)))")
    at = game.place
    items = (_call(at, "board", graph), _call(at, "piece", Text("Disc", at), "Each"))
    play = _call(at, "play", _call(at, "move", "Add", _call(at, "to", _call(at, "sites", "Empty"))))
    end = _call(at, "end", endings[0] if len(endings) == 1 else Braces(tuple(endings), at))
    return _call(
        at,
        "game",
        Text(name.text, name.place),
        _call(at, "players", "2"),
        _call(at, "equipment", Braces(items, at)),
        _call(at, "rules", play, end),
    )


def modern_board(board: Call) -> Call:
    """A board of Ludi's outside a game of Ludi's."""
    graph, line_options = _graph(board)
    if line_options:
        remedy = "leave it out, and give the direction All to the rules that need diagonals"
        raise Unsupported("i-nbors on hexagons means something only in a game of Ludi's", board.place, remedy)
    return _call(board.place, "board", graph)


def _check_players(players: Call) -> None:
    names = players.arguments
    if len(names) != 2 or not all(isinstance(name, Word) and name.text[0].isalpha() for name in names):
        raise _unknown(players, "(players White Black)")


def _graph(board: Call) -> tuple[Call, tuple[str, ...]]:
    """The graph, and what `(is Line ...)` must add on it. On squares, lines run diagonally in any case."""
    clauses = _clauses(board, list(board.arguments), "tiling", "shape", "size")
    if "tiling" not in clauses or "size" not in clauses:
        raise LudemeError("this board needs a tiling and a size", board.place, f"write {_BOARDS}")
    tiling, shape, size = clauses["tiling"], clauses.get("shape"), clauses["size"]
    match tiling.arguments:
        case (Word("square" | "hex" as cell), *extras) if extras in ([], [Word("i-nbors")]):
            pass
        case _:
            raise _unknown(tiling, "(tiling square) or (tiling hex), with or without i-nbors")
    if shape.arguments != (Word(cell),) if shape else cell == "hex":
        raise _unknown(shape or board, _BOARDS)
    sides = size.arguments
    if not 1 <= len(sides) <= (2 if cell == "square" else 1):
        raise _unknown(size, _BOARDS)
    graph = Call(cell, sides[:1], size.place) if sides[0] == sides[-1] else replace(size, head="rectangle")
    return graph, ("All",) if extras and cell == "hex" else ()


def _ending(rule: Node, line_options: tuple[str, ...]) -> Call:
    match rule:
        case Call("All", (Word("win" | "lose" as result), test)) | Call("win" | "lose" as result, (test,)):
            outcome = _call(rule.place, "result", "Mover", _RESULTS[result])
            return _call(rule.place, "if", _test(test, line_options), outcome)
    raise _unknown(rule, _ENDS)


def _test(test: Node, line_options: tuple[str, ...]) -> Call:
    match test:
        case Call("in-a-row", (Word(digits) as length,)) if digits.isdecimal():
            return _call(test.place, "is", "Line", length, *line_options)
        case Call("not" as head, (_,) as parts) | Call("and" | "or" as head, (_, _, *_) as parts):
            tests = tuple(_test(part, line_options) for part in parts)
            return Call(head, tests if len(tests) <= 2 else (Braces(tests, test.place),), test.place)
    raise _unknown(test, _TESTS)


def _clauses(owner: Call, nodes: list[Node], *known: str) -> dict[str, Call]:
    clauses: dict[str, Call] = {}
    for node in nodes:
        if not isinstance(node, Call) or node.head not in known:
            raise _unknown(node, ", ".join(f"({head} ...)" for head in known))
        if node.head in clauses:
            raise LudemeError(f"({owner.head} ...) has a second ({node.head} ...)", node.place, "give one")
        clauses[node.head] = node
    return clauses


def _heads(call: Call) -> set[str]:
    return {each.head for each in call.arguments if isinstance(each, Call)}


def _call(place: Place | None, head: str, *arguments: Node | str) -> Call:
    return Call(
        head, tuple(Word(each, place) if isinstance(each, str) else each for each in arguments), place
    )


def _unknown(node: Node, known: str) -> Unsupported:
    if isinstance(node, Call):
        what = f"this ({node.head} ...)"
    else:
        what = "this" if isinstance(node, Braces | Labelled) else node.text
    return Unsupported(
        f"{what} is not in the published part of Ludi's dialect",
        node.place,
        f"write {known}, or describe the game in Ludii's language",
    )
