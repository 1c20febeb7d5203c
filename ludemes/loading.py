"""From a description to a game that plays."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from dataclasses import replace
from functools import cache, partial

from engine import Game
from engine.board import BoardError
from engine.errors import TooLarge
from engine.ir import Trace
from engine.machine.play import tally
from engine.machine.play.simultaneous import Simultaneity
from engine.machine.play.turn import Alternation
from engine.machine.program import Extension, Program, compile_rules
from engine.match import Match
from engine.optimiser import PASSES
from engine.wasm import Value
from ludemes.appearance import appearance_of
from ludemes.catalogue import bind
from ludemes.errors import LudemeError, Unsupported
from ludemes.library.code import Code
from ludemes.library.game import GameRules
from ludemes.library.match import MatchRules, Subgame
from ludemes.library.numbering import build_symbol_table
from ludemes.library.quirks.precomputed import with_precomputed_constants
from ludemes.library.quirks.unprepared import with_unprepared_rules
from ludemes.library.rules.phase_dispatch import Dispatcher
from ludemes.library.symmetry_proof import proved_symmetries
from ludemes.sources import Source, as_tree, as_trees
from ludemes.syntax import Defines, Options, parse
from ludemes.syntax.define_library import library_paths
from ludemes.syntax.files import PathLike
from ludemes.syntax.nodes import Call
from ludemes.syntax.subgames import find_subgame


def load(
    path_or_tree: Source | GameRules,
    options: Options = (),
    ruleset: str | None = None,
    defines: Defines = (),
    optimise: bool = True,
) -> Game:
    """Compiles a game or a match.

    Args:
        path_or_tree: A `.lud` file, or a tree from `read`.
        options: As for `read`.
        ruleset: As for `read`.
        defines: As for `read`. A match's subgames are read with them, even if the match is a tree.
        optimise: With False no pass of the optimiser is run. The game is the same, but slower.

    Returns:
        The game, ready to play. Close it, or use it in a `with` block, to free its memory.

    Raises:
        LudemeError: If the description is faulty. It is an `Unsupported` for valid Ludii that is not implemented.
        ValueError: If options or a ruleset come with a tree, whose own were chosen when it was read.

    Examples:
        >>> import ludemes
        >>> with ludemes.load("seeds/squava.lud") as game:
        ...     len(game.start().moves())
        25
    """
    defines = library_paths(defines)
    rules, metadata = _bound(path_or_tree, options, ruleset, defines)
    subgames = rules.subgames() if isinstance(rules, MatchRules) else ()
    return _game_of(rules, metadata, [_read_subgame(subgame, defines) for subgame in subgames], optimise)


def _game_of(
    rules: GameRules | MatchRules, metadata: Call | None, subgames: Sequence[GameRules], optimise: bool
) -> Game:
    """It reads no file, so that a pickled game can be compiled again anywhere."""
    if isinstance(rules, MatchRules):
        game = _load_match(rules, subgames, optimise)
    else:
        game = Game(compiled(rules, optimise), cache(partial(appearance_of, rules, metadata)))
    game._pickle_as(partial(_game_of, rules, metadata, subgames, optimise))
    return game


@contextmanager
def as_games(
    sources: Sequence[Source | Game], options: Options, ruleset: str | None, defines: Defines
) -> Iterator[list[Game]]:
    """Loads each source that is not a game yet, and closes only those."""
    defines = library_paths(defines)
    trees = as_trees([each for each in sources if not isinstance(each, Game)], options, ruleset, defines)
    with ExitStack() as stack:
        loaded = (stack.enter_context(load(tree, defines=defines)) for tree in trees)
        yield [each if isinstance(each, Game) else next(loaded) for each in sources]


def _bound(
    source: Source | GameRules, options: Options, ruleset: str | None, defines: Defines
) -> tuple[GameRules | MatchRules, Call | None]:
    """The ludemes of a game or a match, and its metadata."""
    if isinstance(source, GameRules):
        as_trees([], options, ruleset)  # It can take no options, as a tree can take none.
        return source, None
    tree = as_tree(source, options, ruleset, defines)
    if tree.game.head == "match":
        return bind(tree.game, MatchRules), tree.metadata
    return bind(tree.game, GameRules), tree.metadata


def bound_parts(
    source: Source | GameRules, defines: Defines, options: Options = (), ruleset: str | None = None
) -> list[GameRules | MatchRules]:
    """A game's ludemes, or a match's followed by each of its subgames'."""
    defines = library_paths(defines)
    whole, _ = _bound(source, options, ruleset, defines)
    subgames = whole.subgames() if isinstance(whole, MatchRules) else ()
    return [whole, *(_read_subgame(subgame, defines) for subgame in subgames)]


def _read_subgame(subgame: Subgame, defines: Sequence[PathLike]) -> GameRules:
    text, file = find_subgame(subgame.name, subgame.place, defines)
    tree = parse(text, file, options=subgame.option or (), defines=defines)
    if tree.game.head == "match":
        raise Unsupported(
            f'"{subgame.name}" is a match, and a match of matches is not implemented', subgame.place
        )
    return bind(tree.game, GameRules)


def compiled(
    rules: GameRules,
    optimise: bool,
    prepare: Callable[[Code], None] | None = None,
    extend: Extension | None = None,
) -> Program:
    extended = partial(compiled, rules, optimise, prepare)
    timing = Simultaneity if rules.is_simultaneous else Alternation
    try:
        rules, mistaken = with_precomputed_constants(rules)
        symbols = build_symbol_table(rules)
        as_played, warnings = with_unprepared_rules(rules, symbols.setup)
        code = Code(
            symbols if as_played is rules else build_symbol_table(as_played), PASSES if optimise else None
        )
        for rule, warning in warnings:
            rule.warn(code, warning)
        for rule in mistaken:
            rule.warn(code, f"with fixed arguments, this ({rule.form} ...) is worked out once, before play")
        if prepare is not None:
            prepare(code)
        code.rules = Dispatcher(code, as_played.rules, rules.is_simultaneous)
        program = compile_rules(code, code.rules, timing, extend)
        symmetries = cache(partial(proved_symmetries, code.symbols, program.live))
        return replace(program, extended=extended, symmetries=symmetries)
    except TooLarge as error:
        raise Unsupported(f"{rules.name} is too large to compile: {error}", rules.place) from None
    except BoardError as error:
        raise LudemeError(f"{rules.name} cannot be compiled: {error}", rules.place) from None
    except RecursionError:
        message = f"{rules.name} cannot be compiled: its rules are nested too deeply"
        raise LudemeError(message, rules.place) from None


def ir_listing(rules: GameRules, optimise: bool) -> str:
    """The nodes of the IR that each of a game's functions is written from, with the passes or without them."""
    trace = Trace()
    compiled(rules, optimise, lambda code: setattr(code, "trace", trace))
    return str(trace)


def _load_match(match: MatchRules, subgames: Sequence[GameRules], optimise: bool) -> Game:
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
        compiled(subgame, optimise, partial(enrol, number)) for number, subgame in enumerate(subgames)
    ]
    return Match(match.name, programs, endings)
