"""What `ludemes.transfer` promises."""

from __future__ import annotations

from ludemes.errors import LudemeError
from ludemes.sources import Source, as_tree
from ludemes.syntax import parse
from ludemes.testing.contract import ContractViolation, check_contract
from ludemes.testing.strategies import Transfer
from ludemes.transferring import Subtree, transfer
from ludemes.transferring.naming import rules_of
from ludemes.variation import Refused
from ludemes.variation.references import dangling


def check_self_graft(game: Source, part: str | Subtree) -> None:
    """Putting a part of a game in its own place changes nothing. Raises `ContractViolation`."""
    tree = as_tree(game)
    try:
        child = transfer(tree, tree, part, part)
    except Refused as refused:
        raise ContractViolation(f"{part} was refused in its own place: {refused}") from refused
    if str(child) != str(tree):
        raise ContractViolation(f"putting {part} in its own place gave another game:\n{child}")


def check_transfer(done: Transfer, *, plies: int = 60) -> None:
    """The child type-checks, reads back from its text, names nothing that it lacks, and keeps the contract.

    Raises `ContractViolation`. A name that the recipient already lacked is not held against the child.
    """
    text = str(done.child)
    try:
        rules, reread = rules_of(done.child), parse(text)
        if str(reread) != text or rules_of(reread) != rules:
            raise ContractViolation(f"the child's text reads back as another game:\n{reread}")
        inherited = dangling(rules_of(done.recipient))
        if lacking := [
            f'{sort.value} "{name}"' for sort, name in dangling(rules) if (sort, name) not in inherited
        ]:
            raise ContractViolation(f"nothing in the child defines the {', '.join(lacking)}:\n{text}")
        check_contract(reread, plies=plies, seed=done.seed)
    except LudemeError as error:
        raise ContractViolation(f"the child does not compile: {error}") from error
