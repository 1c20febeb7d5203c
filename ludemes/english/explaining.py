"""The English of a whole game, of one of its endings, and of any one part of it."""

from __future__ import annotations

from collections.abc import Iterable
from os import PathLike

from ludemes.catalogue import Ludeme, to_line
from ludemes.english.sheet import Explanation, Passage, Section
from ludemes.library.game import GameRules
from ludemes.loading import FilePath, bound_parts
from ludemes.syntax import Tree, read


def explain(
    source: FilePath | Tree | GameRules,
    options: Iterable[str] = (),
    ruleset: str | None = None,
    defines: Iterable[FilePath] | FilePath = (),
) -> Explanation:
    """The rules of a `.lud` file, or of a tree from `read`, in English. The arguments are as for `load`."""
    libraries = [defines] if isinstance(defines, str | PathLike) else list(defines)
    if not isinstance(source, Tree | GameRules):
        source = read(source, options=options, ruleset=ruleset, defines=libraries)
    elif options or ruleset is not None:
        raise ValueError("a tree has had its options chosen: pass `options` and `ruleset` to `read` instead")
    parts = [source] if isinstance(source, GameRules) else bound_parts(source, libraries)
    games = [part for part in parts if isinstance(part, GameRules)]
    sections = (
        Section(title, (Passage("As written:", (explain_part(game, part),)),))
        for game in games
        for title, part in (("Equipment", game.equipment), ("Play", game.rules))
    )
    return Explanation(parts[0].name, tuple(sections))


def explain_ending(rules: GameRules, ending: str) -> Passage:
    """The English of an entry in `Game.endings`."""
    return Passage(ending)


def explain_part(rules: GameRules, part: Ludeme) -> Passage:
    """The English of a ludeme that is somewhere in this game."""
    return Passage(to_line(part))
