import pytest
from hypothesis import given
from hypothesis import strategies as st

from evolve.history import Period, Provenance, library_provenance
from evolve.history.dates import read_period
from evolve.history.places import locate
from ludemes.syntax import parse_node

YEARS = st.integers(-9000, 2100).filter(bool)


@pytest.mark.parametrize(
    ("text", "start", "end"),
    [
        ("177 BCE", -177, -177),
        ("177 B.C.", -177, -177),
        ("-177", -177, -177),
        ("AD 43", 43, 43),
        ("c. 2,600 BCE", -2600, -2600),
        ("c.980\u2013838 BCE", -980, -838),
        ("2345-2181 BC", -2345, -2181),
        ("-2345 to -2181", -2345, -2181),
        ("43 BC - AD 17", -43, 17),
        ("from around 300BCE to 200", -300, 200),
        ("between 1913 and 1917", 1913, 1917),
        ("13th century BCE", -1300, -1201),
        ("13\u201312 century BCE", -1300, -1101),
        ("Second century BCE", -200, -101),
        ("1st century BCE\u20131st century CE", -100, 100),
        ("44 BC to 1st century AD", -44, 100),
        ("177 BCE - 2nd century CE", -177, 200),
        ("150-1st century BCE", -150, -1),
        ("first BCE to third century CE", -100, 300),
        ("13-12th century BCE", -1300, -1101),
        ("1300-1250s BCE", -1300, -1250),
        ("1-1500", 1, 1500),
        ("30-1600", 30, 1600),
        ("6/2010", 2010, 2010),
        ("c. 5th c. BCE", -500, -401),
        ("5th-4th cc. BC", -500, -301),
        ("13th cent.", 1201, 1300),
        ("13th-century", 1201, 1300),
        ("2nd mill. BCE", -2000, -1001),
        ("3rd millennium BCE", -3000, -2001),
        ("the 1920s", 1920, 1929),
        ("1800s", 1800, 1899),
        ("23-08-1941", 1941, 1941),
        ("06-2010", 2010, 2010),
        ("0560-01-01", 560, 560),
    ],
)
def test_a_date_is_read(text, start, end):
    assert read_period(text) == Period(start, end)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("2600", "add BCE"),
        ("1913-17", "ends before it begins"),
        ("980-838", "ends before it begins"),
        ("0", "no year 0"),
        ("5th BCE", "after 5th"),
        ("2.600 BCE", "write it as"),
        ("1.5 BCE", "write it as"),
        ("4500 BP", "write it as"),
        ("Bronze Age", "write it as"),
    ],
)
def test_an_unclear_date_is_refused(text, cause):
    with pytest.raises(ValueError, match=cause):
        read_period(text)


@given(YEARS, YEARS)
def test_a_period_reads_back_as_it_prints(one, other):
    period = Period(*sorted((one, other)))
    assert read_period(str(period)) == period


def test_the_gap_between_periods_skips_year_zero():
    assert Period(-10, -1).years_from(Period(1, 5)) == 1
    assert Period(1500, 1600).years_from(Period(1000, 1200)) == 300
    assert Period(-500, 500).years_from(Period(1, 2)) == 0


def test_a_minus_sign_does_not_cancel_south_or_west():
    assert locate("-33.4 S, -70.6 W") == locate("33.4 S, 70.6 W") == locate("-33.4, -70.6")


def test_places_are_found_by_name_address_or_coordinates():
    assert locate("rome").kilometres_from(locate("London")) == pytest.approx(1434, abs=20)
    assert locate("the Netherlands.").name == "Netherlands"
    assert locate("Meroe").name == "Meroë"
    assert locate("Enkomi, Cyprus").radius == locate("Enkomi").radius
    assert locate("Le Mans (France)").radius == locate("France").radius
    assert locate("Memphis, USA").longitude == locate("United States").longitude
    assert (locate("13.5°S, 72 W").latitude, locate("-13.5, -72").longitude) == (-13.5, -72)
    with pytest.raises(ValueError, match='did you mean "Babylon"'):
        locate("Babylom")


def test_a_vague_place_is_not_near_everything_inside_it():
    assert locate("Asia").kilometres_from(locate("Tibet")) > locate("Nepal").kilometres_from(locate("Tibet"))


def stated(tmp_path, info):
    found, fault = library_provenance(tmp_path / "game.lud", parse_node(f"(metadata (info {{{info}}}))"))
    assert fault is None
    return found


@pytest.mark.parametrize(
    ("info", "place", "period"),
    [
        (
            '(origin "This game was played in Egypt, from around 3300BCE to 1225BCE.")',
            "Egypt",
            (-3300, -1225),
        ),
        ('(origin "This game is from Maine, USA, on 31-01-2001.")', "Maine, USA", (2001, 2001)),
        ('(origin "Japan") (date "1883")', "Japan", (1883, 1883)),
        ('(origin "Egypt, 13th century BCE")', "Egypt", (-1300, -1201)),
        ('(origin "Peru in 1650")', "Peru", (1650, 1650)),
        ('(origin "This game was played in Unknown, around 1700.")', None, (1700, 1700)),
        ('(date "2007")', None, (2007, 2007)),
        ('(origin "Wales")', "Wales", None),
    ],
)
def test_metadata_gives_a_place_and_date(tmp_path, info, place, period):
    found = stated(tmp_path, info)
    assert (found.location and found.location.name, found.period) == (place, period and Period(*period))
    assert found.unread == () and not any(each.kind for each in found.sightings)


def test_guesses_share_their_confidence(tmp_path):
    found = stated(tmp_path, '(origin "This game was played in Oman? Zanzibar?, around 1900.")')
    assert [(each.location.name, each.confidence) for each in found.sightings] == [
        ("Oman", 0.5),
        ("Zanzibar", 0.5),
    ]


def test_what_is_not_understood_is_reported_and_never_guessed(tmp_path):
    found = stated(tmp_path, '(origin "Atlantis") (date "long ago")')
    assert (found.location, found.period, found.sightings) == (None, None, ())
    assert ["long ago" in found.unread[0], "Atlantis" in found.unread[1]] == [True, True]
    assert library_provenance(tmp_path / "game.lud", None) == (Provenance(), None)


def test_the_evidence_beside_a_game_comes_first_and_metadata_fills_its_gaps(tmp_path):
    item = '[[evidence]]\nkind = "artifact"\nsource = "A board"\nconfidence = 1\nplace = "Ur"\n'
    (tmp_path / "game.evidence.toml").write_text(item)
    found = stated(tmp_path, '(origin "Japan, 1883")')
    assert (found.location.name, found.period) == ("Ur", Period(1883, 1883))
    assert [each.kind for each in found.sightings] == ["artifact", None]
    (tmp_path / "game.evidence.toml").write_text(item + "date = -2600")
    assert stated(tmp_path, '(origin "Japan, 1883")').period == Period(-2600, -2600)


def test_guesses_stay_doubtful_beside_evidence_that_gives_only_a_date(tmp_path):
    item = '[[evidence]]\nkind = "artifact"\nsource = "A board"\nconfidence = 1\ndate = 1900'
    (tmp_path / "game.evidence.toml").write_text(item)
    assert [each.confidence for each in stated(tmp_path, '(origin "Oman? Zanzibar?")').sightings] == [
        1,
        0.5,
        0.5,
    ]
