"""From a description to a game that plays."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from functools import cache, partial

from engine import Game
from engine.board import BoardError
from engine.errors import InvalidType, InvalidValue, TooLarge
from engine.machine.play import tally
from engine.machine.play.modes import Alternation, Simultaneity
from engine.machine.program import Program, compile_rules
from engine.match import Match
from engine.wasm import Value
from ludemes.catalogue import bind
from ludemes.errors import LudemeError, Unsupported, as_path
from ludemes.library.code import Code
from ludemes.library.equipment.symbol_table import SymbolTable
from ludemes.library.game import GameRules
from ludemes.library.match import MatchRules, Subgame
from ludemes.library.quirks.precomputed import as_loaded
from ludemes.library.quirks.unprepared import as_unprepared
from ludemes.library.rules.phase_dispatch import Dispatcher
from ludemes.library.rules.simultaneous import SimultaneousDispatcher
from ludemes.looks import look_of
from ludemes.syntax import Tree, parse, read
from ludemes.syntax.define_library import library_paths
from ludemes.syntax.files import PathLike
from ludemes.syntax.nodes import Call
from ludemes.syntax.subgames import find_subgame


def load(
    source: PathLike | Tree | GameRules,
    options: Iterable[str] = (),
    ruleset: str | None = None,
    defines: Iterable[PathLike] | PathLike = (),
    optimise: bool = True,
) -> Game:
    """Compiles a `.lud` file, or a tree from `read`. `options`, `ruleset` and `defines` are as for `read`.

    With `optimise=False` no fast path is used: the game is the same, but slower. A match's subgames are read
    here, so they use these `defines` even when the match is a tree.
    """
    libraries = library_paths(defines)
    source = described(source, options, ruleset, libraries)
    if isinstance(source, GameRules):
        return _game(source, None, optimise)
    if source.game.head == "match":
        return _load_match(bind(source.game, MatchRules), libraries, optimise)
    return _game(bind(source.game, GameRules), source.metadata, optimise)


def described(
    source: PathLike | Tree | GameRules,
    options: Iterable[str],
    ruleset: str | None,
    defines: Iterable[PathLike],
) -> Tree | GameRules:
    """What a caller gave as a game, read if it is a file."""
    if not isinstance(source, Tree | GameRules):
        return read(game_path(source), options, ruleset, defines)
    if options or ruleset is not None:
        raise InvalidValue(
            "a tree has had its options chosen: pass `options` and `ruleset` to `read` instead"
        )
    return source


def game_path(source: object) -> PathLike:
    wanted = "the path of a .lud file or a Tree"
    if isinstance(source, Game):
        raise InvalidType(
            f"expected {wanted}, not a loaded Game, which keeps no description: pass what it was loaded from"
        )
    path = as_path(source, wanted)
    return source if isinstance(source, str) else path


def _game(rules: GameRules, metadata: Call | None, optimise: bool) -> Game:
    return Game(compiled(rules, optimise), cache(partial(look_of, rules, metadata)))


def bound_parts(tree: Tree, defines: Sequence[PathLike]) -> list[GameRules | MatchRules]:
    """A game's ludemes, or a match's followed by each of its subgames'."""
    if tree.game.head != "match":
        return [bind(tree.game, GameRules)]
    match = bind(tree.game, MatchRules)
    return [match, *(_read_subgame(subgame, defines) for subgame in match.subgames())]


def _read_subgame(subgame: Subgame, defines: Sequence[PathLike]) -> GameRules:
    text, file = find_subgame(subgame.name, subgame.place, defines)
    tree = parse(text, file, options=subgame.option or (), defines=defines)
    if tree.game.head == "match":
        raise Unsupported(
            f'"{subgame.name}" is a match, and a match of matches is not implemented', subgame.place
        )
    return bind(tree.game, GameRules)


def compiled(rules: GameRules, optimise: bool, prepare: Callable[[Code], None] | None = None) -> Program:
    referee, timing = (
        (SimultaneousDispatcher, Simultaneity) if rules.is_simultaneous else (Dispatcher, Alternation)
    )
    try:
        rules, mistaken = as_loaded(rules)
        symbols = SymbolTable(rules)
        as_played, warnings = as_unprepared(rules, symbols.setup)
        code = Code(symbols if as_played is rules else SymbolTable(as_played), optimise)
        for rule, warning in warnings:
            rule.warn(code, warning)
        for rule in mistaken:
            rule.warn(code, f"with fixed arguments, this ({rule.form} ...) is worked out once, before play")
        if prepare is not None:
            prepare(code)
        code.rules = referee(code, as_played.rules)
        return compile_rules(code, code.rules, timing)
    except TooLarge as error:
        raise Unsupported(f"{rules.name} is too large to compile: {error}", rules.place) from None
    except BoardError as error:
        raise LudemeError(f"{rules.name} cannot be compiled: {error}", rules.place) from None
    except RecursionError:
        raise LudemeError(
            f"{rules.name} cannot be compiled: its rules are nested too deeply", rules.place
        ) from None


def _load_match(match: MatchRules, defines: Sequence[PathLike], optimise: bool) -> Game:
    players = 2 if match.players is None else len(match.players.facings())
    endings: list[str] = []

    def settle(code: Code, number: int) -> Value:
        """Numbers the match's endings in one list, which all its subgames share."""
        own, code.endings = code.endings, endings
        following = match.settle(code, number)
        code.endings = own
        return following

    def enrol(number: int, code: Code) -> None:
        if code.setup.players != players:
            raise match.subgames()[number].error(
                f"{code.setup.name} is for {code.setup.players}, and the match has {players} players",
                "give the match the same (players ...) as its subgames",
            )
        code.need(tally.TALLY)
        code.module.exports[tally.SETTLE] = code.function(
            "settle", partial(settle, code, number), returns=True
        )

    programs = [
        compiled(_read_subgame(subgame, defines), optimise, partial(enrol, number))
        for number, subgame in enumerate(match.subgames())
    ]
    return Match(match.name, programs, endings)
