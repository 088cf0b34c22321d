import pytest
from hypothesis import given
from hypothesis import strategies as st

from domain.errors import Refused
from domain.names import Named, resolve

SKILLS = [
    Named("Sword", ("SOR",), near=True),
    Named("Sword: Sabre", ("Sabre",), near=True),
    Named("Support Weapons", ("SW",)),
    Named("Swimming", ("SWM",)),
    Named("Recoil Longarm"),
    Named("Recoilless Longarm"),
    Named("Physics", ("PHY",)),
    Named("Physician", ("PHY",)),
    Named("Crossbow", ("XBO",)),
    Named("Zoë O'Neil"),
    Named("Søren"),
]


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("SWORD", "Sword"),
        ("sor", "Sword"),
        ("swo", "Sword"),
        ("sab", "Sword: Sabre"),
        ("sword sabre", "Sword: Sabre"),
        ("swi", "Swimming"),
        ("recoil long", "Recoil Longarm"),
        ("sup weap", "Support Weapons"),
        ("zoe oneil", "Zoë O'Neil"),
        ("ZOË O’NEIL", "Zoë O'Neil"),
        ("soren", "Søren"),
    ],
)
def test_a_name_is_found_however_it_is_typed(typed, meant):
    assert resolve(typed, SKILLS, "skill") == meant


@pytest.mark.parametrize(
    ("typed", "message"),
    [
        ("phy", "Physics or Physician"),
        ("sw", "Support Weapons or Sword"),
        ("recoil", "Recoil Longarm or Recoilless Longarm"),
        ("swrod", "Did you mean Sword"),
        ("x", "No skill is called"),
        ("...", "No skill is called"),
    ],
)
def test_an_unclear_name_is_refused_with_the_candidates(typed, message):
    with pytest.raises(Refused, match=message):
        resolve(typed, SKILLS, "skill")


@given(st.lists(st.text("ab ", min_size=1).map(str.split).filter(bool).map(" ".join), unique=True))
def test_a_full_name_always_means_itself(names):
    assert [resolve(name.upper(), names, "thing") for name in names] == names
