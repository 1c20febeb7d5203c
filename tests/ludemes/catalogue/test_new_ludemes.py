"""Declaring a ludeme is all that it takes: no vocabulary needs to hear of it."""

import pytest

from ludemes import LudemeError, Unsupported
from ludemes.catalogue import Catalogue, bind, library, vocabulary
from ludemes.catalogue.declaration import Named, ludeme
from ludemes.library.base import Condition, Number, Region
from ludemes.syntax import parse_node


@ludeme("is Prime")
class OfOurOwn(Condition):
    numbers: Number | tuple[Number, ...]


@ludeme("is Solved")
class OfLudii(Condition):
    pass


@ludeme("is Freedom")
class OfLaterLudii(Condition):
    region: Region


@ludeme("is Pattern")
class WithLaterArgument(Condition):
    froms: Named[Region]


NEW = (OfOurOwn, OfLudii, OfLaterLudii, WithLaterArgument)
CATALOGUE = Catalogue([*NEW, *(each.ludeme for each in library().signatures)])
USES = ["(is Prime 3)", "(is Solved)", "(is Freedom (sites Top))", "(is Pattern froms:(sites Top))"]


def bound(text):
    return bind(parse_node(text), Condition, CATALOGUE)


@pytest.mark.parametrize(("text", "cls"), list(zip(USES, NEW, strict=True)))
def test_it_binds_and_is_not_blamed_for_a_mistake_beside_it(text, cls):
    assert type(bound(text)) is cls
    with pytest.raises(LudemeError, match=r"there is no \(is Lien"):
        bound(f"(and {text} (is Lien 3))")


def test_it_is_suggested_and_leaves_the_list_of_what_is_missing():
    with pytest.raises(LudemeError, match='did you mean "Prime"'):
        bound("(is Prmie 3)")
    assert "(is Solved)" not in vocabulary.unsupported(CATALOGUE).get("condition", [])


@pytest.mark.parametrize("text", ["(is Prime (hint))", "(is Prime {1 (hint)})", "(is Freedom (sites Hint))"])
def test_what_is_not_implemented_inside_it_is_said_to_be(text):
    with pytest.raises(Unsupported, match=r"(?i)hint.*is not implemented"):
        bound(text)


def test_what_ludii_lacks_says_so():
    """Otherwise evolution would write games that Ludii cannot open."""
    forms = vocabulary.forms(vocabulary.all_kinds())
    for written in library().signatures:
        if written.head and not any(vocabulary.declares(written, form) for form in forms):
            assert written.ludeme.beyond_ludii, f"{written.ludeme.__name__} needs `beyond_ludii = True`"
