from contextlib import suppress
from random import Random

import pytest

from ludemes.catalogue import bind, library
from ludemes.catalogue.declaration import Usual
from ludemes.catalogue.matching import Matcher
from ludemes.catalogue.trees import free_registers
from ludemes.library.game import GameRules
from ludemes.syntax import parse_node, read
from ludemes.variation import Refused
from ludemes.variation.growing import Grower
from ludemes.variation.idioms import idioms_of
from ludemes.variation.points import mutation_points
from ludemes.variation.values import shape_of, whole_number
from tests.seed_games import some_seeds


def test_every_hint_in_the_library_binds():
    idioms = 0
    for written in library().signatures:
        idioms += len(idioms_of(written.ludeme))
        for slot in written.slots:
            for usual in filter(None, (shape.hint(Usual) for shape in slot.shapes)):
                for text in usual.texts:
                    assert Matcher(library()).value(parse_node(text), slot.shapes) is not None, text
    assert idioms


@pytest.mark.slow
@pytest.mark.parametrize("path", some_seeds(40, "growing"), ids=lambda path: path.stem)
def test_what_grows_suits_its_spot(path):
    rules = bind(read(path).game, GameRules)
    grower = Grower(rules, Random(0))
    grown, tried = [], Random(0).sample(mutation_points(rules), min(60, len(mutation_points(rules))))
    for point in tried:
        with suppress(Refused):
            grown.append((point, grower.grow(point)))
    assert len(grown) > len(tried) / 4
    for point, value in grown:
        shape = shape_of(value, point.shapes)
        assert shape is not None
        assert free_registers(value) <= point.scope.registers
        if shape.typical and not shape.hint(Usual) and whole_number(value) is not None:
            assert shape.typical.low <= whole_number(value) <= shape.typical.high
