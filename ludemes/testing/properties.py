"""Trying a user's property on transfers between their games."""

from __future__ import annotations

import inspect
import operator
import os
import reprlib
from collections import Counter
from collections.abc import Sequence
from functools import partial
from pathlib import Path
from random import Random

from engine.errors import InvalidType, InvalidValue
from ludemes.errors import LudemeError, as_path
from ludemes.sources import Source, as_trees
from ludemes.syntax import Defines, Options, PathLike, Tree
from ludemes.testing.attempts import Attempts, Outcome, Property, Status, attempt, tree_of
from ludemes.testing.cases import Case, Part, Recipient, Space, Specimen, parts_of
from ludemes.testing.counterexample_files import require_writable, was_written, write_pair
from ludemes.testing.findings import Counterexample, PropertyError, Tally
from ludemes.testing.shrinking import Shrunk, shrink
from ludemes.testing.strategies import Transfer, games_in
from ludemes.testing.workers import attempting
from ludemes.transferring.naming import Subtree, find, rules_of
from ludemes.transferring.transplant import Mode, require_mode


def check_property(
    holds: Property,
    *seeds: Source,
    donor: Source | None = None,
    part: str | Subtree | None = None,
    mode: Mode = "replace",
    tries: int = 200,
    shrinks: int = 1000,
    seed: int = 0,
    workers: int = 1,
    out: PathLike = "counterexamples",
    options: Options = (),
    ruleset: str | None = None,
    defines: Defines = (),
) -> Tally:
    """Checks a property of your own on transfers into the seeds, and writes the smallest that fails as two files.

    Args:
        holds: The property. It is given the recipient before and after a transfer, as two trees. It fails by
            returning False or by an `assert`, and raises `Skip` where it does not apply.
        *seeds: The recipients: `.lud` files, folders of them, and trees.
        donor: The game that the parts come from. By default they come from every seed.
        part: The part to move, named as for `ludemes.transfer`. By default, each ludeme in turn. With a
            `donor` it is one fixed part, which is never shrunk.
        mode: As for `ludemes.transfer`.
        tries: The most transfers to try. If more are possible, so many are drawn at random.
        shrinks: The most smaller transfers to try after one has failed.
        seed: It fixes the result.
        workers: How many processes try transfers. With 1, this process does. The result is the same.
        out: The folder for `before.lud` and `after.lud`. They are numbered if other files have those names.
        options: As for `read`, for each game that is given as a path.
        ruleset: As for `read`, for each game that is given as a path.
        defines: As for `read`.

    Returns:
        How many transfers held, and how many were skipped or refused.

    Raises:
        Counterexample: If the property fails.
        PropertyError: If it crashes, gives two answers for one transfer, or is tested on none.
        LudemeError: If a game is missing or faulty, or no donor has such a part.

    Examples:
        >>> import ludemes
        >>> from ludemes import testing
        >>> def always_ends(before, after):
        ...     with ludemes.load(after) as game:
        ...         return game.playouts(10).finished.all()
        >>> print(testing.check_property(always_ends, "seeds/hex.lud", "seeds/squava.lud", part="end"))
        Tried 4 of 4 possible transfers: 2 held, 0 failed, 0 skipped, 0 refused, 2 changed nothing.
    """
    __tracebackhide__ = True  # pytest would print all of this function above the message.
    name, folder, seed = _name_of(holds), as_path(out, "the path of a folder"), operator.index(seed)
    for label, number, least in (("tries", tries, 1), ("shrinks", shrinks, 0), ("workers", workers, 1)):
        if operator.index(number) < least:
            raise InvalidValue(f"{label} must be at least {least}, not {number}")
    require_mode(mode)
    require_writable(folder)
    sources = _recipients_in(seeds, folder)
    games = _read([*sources, *([] if donor is None else [donor])], options, ruleset, defines)
    space = _space(games[: len(sources)], None if donor is None else games[-1], part)

    with attempting(partial(attempt, holds, mode, seed), workers) as attempts:
        outcomes = _search(name, space.sample(tries, Random(seed)), attempts)
        tally = _tally(len(space), outcomes)
        if not tally.failed:
            if not tally.held:
                raise _untested(name, tally, outcomes)
            return tally
        smallest = shrink(*outcomes[-1], space, attempts, dict(outcomes), shrinks)
        ((_, again),) = attempts([smallest.case])
    if again.status is not Status.FAILED:
        raise PropertyError(
            f"{name} failed on moving {smallest.case}, but not when it was asked again. "
            "Its answer must follow from the two games alone, so give a seed to whatever is random in it."
        )
    raise _counterexample(name, smallest, tally, mode, seed, folder)


def _name_of(holds: Property) -> str:
    wanted = "expected a property, which is a function of two games, before and after"
    if not callable(holds):
        raise InvalidType(f"{wanted}, not {reprlib.repr(holds)}")
    try:
        inspect.signature(holds).bind("before", "after")
    except TypeError as error:
        raise InvalidType(f"{wanted}: {error}") from None
    except ValueError:
        pass  # Some built-in functions have no signature.
    named = holds.func if isinstance(holds, partial) else holds
    return str(getattr(named, "__name__", type(named).__name__))


def _recipients_in(seeds: Sequence[Source], out: Path) -> list[Source]:
    found: list[Source] = []
    for seed in seeds:
        if isinstance(seed, str | os.PathLike) and not os.path.lexists(seed):
            raise LudemeError(f"{os.fspath(seed)}: there is no such file or folder")
        found += [
            each
            for each in games_in(seed)
            if each is seed or not (isinstance(each, Path) and was_written(each, out))
        ]
    if not found:
        raise InvalidValue("there are no games to transfer into: give a folder of them after the property")
    return found


def _read(
    sources: Sequence[Source], options: Options, ruleset: str | None, defines: Defines
) -> list[Specimen]:
    games = []
    for source, tree in zip(sources, as_trees(sources, options, ruleset, defines), strict=True):
        rules = rules_of(tree)
        games.append(Specimen(rules.name if isinstance(source, Tree) else os.fspath(source), rules))
    return games


def _space(games: list[Specimen], donor: Specimen | None, name: str | Subtree | None) -> Space:
    recipients = list(map(Recipient.of, games))
    if donor is not None and name is not None:
        return Space([Part.of(donor, find(donor.rules, name, any_copy=True))], recipients, name, True)
    parts = [part for each in ([donor] if donor else games) for part in parts_of(each, name)]
    if not parts:
        raise LudemeError(
            f'none of the games has a subtree "{name}"',
            remedy="list a game's subtrees with `ludogen transfer --list FILE` or `ludemes.subtrees`",
        )
    return Space(parts, recipients, name, False)


def _search(name: str, cases: list[Case], attempts: Attempts) -> list[tuple[Case, Outcome]]:
    """The outcomes up to the first failure."""
    __tracebackhide__ = True
    outcomes = []
    for case, outcome in attempts(cases):
        if outcome.status is Status.BROKEN:
            raise LudemeError(f"{case.recipient.game} does not compile: {outcome.why}")
        if outcome.status is Status.CRASHED:
            raise PropertyError(f"{name} crashed on moving {case}:\n{outcome.why}")
        outcomes.append((case, outcome))
        if outcome.status is Status.FAILED:
            break
    return outcomes


def _tally(possible: int, outcomes: list[tuple[Case, Outcome]]) -> Tally:
    return Tally(possible, **Counter(outcome.status.name.lower() for _, outcome in outcomes))


def _untested(name: str, tally: Tally, outcomes: list[tuple[Case, Outcome]]) -> PropertyError:
    refusals = [
        f"Moving {case} was refused: {each.why}" for case, each in outcomes if each.status is Status.REFUSED
    ]
    lines = [f"{name} was not tested, since no transfer held or failed.", str(tally), *refusals[:1]]
    return PropertyError("\n".join(lines))


def _counterexample(
    name: str, smallest: Shrunk, tally: Tally, mode: Mode, seed: int, out: Path
) -> Counterexample:
    (part, recipient), outcome = smallest.case, smallest.outcome
    assert outcome.games is not None
    story = [
        f"Moved: {part.subtree}",
        f"From:  {part.subtree.path} of {part.donor}",
        f"Into:  {recipient.game}, where it {outcome.where}",
    ]
    before, after = write_pair(out, name, story, outcome.games)
    effort = f"Shrinking tried {smallest.tried:,} more"
    lines = [
        f"{name} fails: {outcome.why}",
        *story,
        f"Files: {before} and {after}",
        str(tally),
        f"{effort}." if smallest.is_minimal else f"{effort}, and stopped early: raise `shrinks` to go on.",
    ]
    transfer = Transfer(
        tree_of(part.donor.rules), outcome.games[0], part.subtree, mode, seed, outcome.games[1]
    )
    return Counterexample("\n".join(lines), before, after, transfer, tally, smallest.is_minimal)
