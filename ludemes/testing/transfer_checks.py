"""What `ludemes.transfer` promises."""

from __future__ import annotations

from ludemes import transferring
from ludemes.errors import LudemeError
from ludemes.sources import Source, as_tree
from ludemes.syntax import Defines, Options, parse
from ludemes.testing.contract import ContractViolation, check_contract
from ludemes.testing.strategies import Transfer
from ludemes.transferring import Subtree
from ludemes.transferring.naming import rules_of
from ludemes.variation import Refused
from ludemes.variation.references import dangling


def check_self_graft(
    game: Source,
    part: str | Subtree,
    *,
    options: Options = (),
    ruleset: str | None = None,
    defines: Defines = (),
) -> None:
    """Checks that putting a part of a game in its own place changes nothing.

    Args:
        game: A `.lud` file, or a tree.
        part: As for `ludemes.transfer`.
        options: As for `read`.
        ruleset: As for `read`.
        defines: As for `read`.

    Raises:
        ContractViolation: If the part is refused, or the game changes.

    Examples:
        >>> from ludemes import testing
        >>> testing.check_self_graft("seeds/squava.lud", "end")
    """
    tree = as_tree(game, options, ruleset, defines)
    try:
        child = transferring.transfer(tree, tree, part, part)
    except Refused as refused:
        raise ContractViolation(f"{part} was refused in its own place: {refused}") from refused
    if str(child) != str(tree):
        raise ContractViolation(f"putting {part} in its own place gave another game:\n{child}")


def check_transfer(transfer: Transfer, *, plies: int = 60) -> None:
    """Checks that a child type-checks, reads back from its text, names nothing that it lacks, and keeps the contract.

    A name that the recipient already lacked is not held against the child.

    Args:
        transfer: One of `transfers`.
        plies: As for `check_contract`.

    Raises:
        ContractViolation: If the child fails in any of these ways.

    Examples:
        >>> from hypothesis import Phase, find, settings
        >>> from ludemes import testing
        >>> done = find(testing.transfers("seeds/hex.lud"), bool, settings=settings(phases=[Phase.generate]))
        >>> testing.check_transfer(done)
    """
    text = str(transfer.child)
    try:
        rules, reread = rules_of(transfer.child), parse(text)
        if str(reread) != text or rules_of(reread) != rules:
            raise ContractViolation(f"the child's text reads back as another game:\n{reread}")
        inherited = dangling(rules_of(transfer.recipient))
        if lacking := [
            f'{sort.value} "{name}"' for sort, name in dangling(rules) if (sort, name) not in inherited
        ]:
            raise ContractViolation(f"nothing in the child defines the {', '.join(lacking)}:\n{text}")
        check_contract(reread, plies=plies, seed=transfer.seed)
    except LudemeError as error:
        raise ContractViolation(f"the child does not compile: {error}") from error
