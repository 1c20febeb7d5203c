import pickle
from dataclasses import dataclass

from ludemes.catalogue.declaration import Ludeme, ludeme
from ludemes.errors import Place


@dataclass(frozen=True, kw_only=True)
class Sized(Ludeme):
    size: int


@ludeme("box")
class Box(Sized):
    colour: str


@ludeme("bag")
class Bag(Sized):
    colour: str


def test_ludemes_are_equal_by_class_and_every_field_but_the_place():
    box = Box(size=1, colour="red")
    assert len({box, Box(size=1, colour="red", place=Place("a.lud", 1, 1, ""))}) == 1
    assert box not in (Box(size=2, colour="red"), Box(size=1, colour="blue"), Bag(size=1, colour="red"), 1)
    assert repr(box) == "Box(size=1, colour='red')"


def test_a_kept_hash_does_not_travel_to_another_process():
    box = Box(size=1, colour="red")
    before = pickle.dumps(box)
    hash(box)
    assert pickle.dumps(box) == before
