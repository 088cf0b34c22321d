import pytest

from tests.shell import Shell


@pytest.fixture
def frost():
    """Spheres, with Mara of the rules' worked example, Odo, and a hidden NPC."""
    shell = Shell("spheres", name="Frost")
    shell(
        "add Mara DEX=10 STR=12 TCH=15",
        "learn Mara Recoil Longarm",
        "learn Mara Sword ml=71",
        "add Odo player=Ben",
        "add Wraith --npc gm-notes=phylactery",
    )
    return shell
