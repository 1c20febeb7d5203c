import re

from evolve.run.names import Names


def test_names_are_distinct_pronounceable_file_names_even_from_one_seed():
    names = Names()
    invented = [names.invent(seed % 500) for seed in range(3000)]
    assert len({name.casefold() for name in invented}) == len(invented)
    for name in invented:
        assert re.fullmatch(r"[A-Z][a-z]{4,8}", name)
        assert not re.search(r"[^aeiou]{3}", name.lower())


def test_a_seed_fixes_a_name_unless_it_is_taken():
    name = Names().invent(5)
    assert Names().invent(5) == name
    assert Names([name.upper()]).invent(5) != name
