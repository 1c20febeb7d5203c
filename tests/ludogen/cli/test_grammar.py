import pytest

from ludemes.catalogue import Catalogue, library
from ludemes.catalogue.vocabulary import unsupported
from ludogen.cli import main


def printed(capsys, *arguments):
    assert main(["grammar", *arguments]) == 0
    return capsys.readouterr().out


def test_the_reference_page_has_every_signature(capsys):
    page = printed(capsys, "--markdown")
    assert [str(each) for each in library().signatures if f"- `{each}`" not in page] == []


def test_the_grammar_has_every_signature(capsys):
    grammar = " ".join(printed(capsys).split())
    assert [str(each) for each in library().signatures if str(each) not in grammar] == []
    assert "<Role> ::= Mover |" in grammar


def test_every_ludeme_says_what_it_means():
    classes = [each.ludeme for each in library().signatures]
    # A dataclass with no docstring is given its signature as one.
    assert [cls for cls in classes if cls.__doc__.startswith(f"{cls.__name__}(")] == []


@pytest.mark.parametrize(
    ("name", "shown", "left_out"),
    [
        ("is Line", "stands in a line", "(is Empty"),
        ("is", "(is Empty", "\n(sites"),
        ("sites Top", "Top", "(sites Around"),
        ("Region", "(sites Around", "(is Line"),
        ("Role", "Mover | Next", "("),
        ("<", "(< <Number>", "(<="),
    ],
)
def test_one_ludeme_or_kind(capsys, name, shown, left_out):
    text = printed(capsys, *name.split())
    assert shown in text
    assert left_out not in text


@pytest.mark.parametrize(
    ("name", "said"), [("is Lien", 'did you mean "is Line"'), ("deck", "not implemented")]
)
def test_other_names_are_explained(capsys, name, said):
    assert main(["grammar", name]) == 1
    assert said in capsys.readouterr().err


def test_a_ludeme_is_listed_as_unsupported_only_for_the_kind_that_lacks_it():
    def is_the_test(cls):
        return cls.form == "if" and "Condition" in [base.__name__ for base in cls.__mro__]

    fewer = Catalogue(each.ludeme for each in library().signatures if not is_the_test(each.ludeme))
    assert "(if)" in unsupported(fewer)["condition"]
    assert "(if)" not in unsupported(fewer).get("number", [])
    assert "(if)" not in unsupported(library())["condition"]
