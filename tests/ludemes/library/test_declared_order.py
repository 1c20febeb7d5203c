"""A slot's alternatives are tried, and printed in the grammar, in the order that its declaration gives."""

import typing
from dataclasses import fields

from ludemes.catalogue import library, signatures


def test_no_union_takes_its_order_from_another_declaration():
    """`typing` takes `Fixed[A | B]` for `Fixed[B | A]`, and gives both the order of whichever it met first."""
    reordered = []
    for written in library().signatures:
        for field in fields(written.ludeme)[1:]:
            for forget in (*typing._cleanups, signatures._evaluate.cache_clear):
                forget()
            if str(signatures._slot(written.ludeme, field)) != str(written.by_name[field.name]):
                reordered.append(f"{written.ludeme.__name__}.{field.name}")
    assert reordered == []
