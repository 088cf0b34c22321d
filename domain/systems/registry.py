"""The games that Rollbook knows. Only the one in play is ever loaded."""

from importlib import import_module

from domain.systems.protocol import System

#: Each is the class of this name in `domain/systems/ID/system.py`.
SYSTEMS = {
    "spheres": "Spheres",
    "prism": "Prism",
    "tiers": "Tiers",
    "turbopulp": "TurboPulp",
}


def system_type(system_id: str) -> type[System]:
    found: type[System] = getattr(
        import_module(f"domain.systems.{system_id}.system"), SYSTEMS[system_id]
    )
    return found
