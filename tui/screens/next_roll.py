"""What a sheet holds ready for its next roll: modifiers, and who will see it."""

from domain.character import Character
from domain.checks import MODIFIER_LIMIT
from domain.entry import Audience
from domain.systems.protocol import System

_AUDIENCES: tuple[Audience, ...] = ("public", "secret", "blind")


class NextRoll:
    def __init__(self, rules: System) -> None:
        self._step, self._halving = rules.modifier_step, rules.halving
        self._flat, self._is_halved = 0, False
        self._audience: Audience = "public"
        #: The hidden NPC whose sheet is open, if any, and a choice that holds for that visit alone.
        self._hidden_npc = 0
        self._npc_audience: Audience | None = None

    @property
    def modifiers(self) -> tuple[str, ...]:
        halving = (self._halving,) * self._is_halved
        return (*halving, f"{self._flat:+}") if self._flat else halving

    @property
    def audience(self) -> Audience:
        """A public roll would give a hidden NPC away, so it has to be asked for."""
        if not self._hidden_npc:
            return self._audience
        return self._npc_audience or ("secret" if self._audience == "public" else self._audience)

    @property
    def text(self) -> str:
        """Secrecy comes first, lest a narrow frame cut it off."""
        audience = f"every roll: {self.audience}"
        if self.audience == "public":
            audience = "public: shows the NPC" * bool(self._hidden_npc)
        modifiers = " ".join(self.modifiers).replace("-", "−")
        return " · ".join(filter(None, (audience, modifiers and f"next roll: {modifiers}")))

    def turn_to(self, character: Character | None) -> None:
        hidden = character.id if character and character.is_hidden else 0
        if hidden != self._hidden_npc:
            self._hidden_npc, self._npc_audience = hidden, None

    def adjust(self, steps: int) -> None:
        if abs(flat := self._flat + steps * self._step) <= MODIFIER_LIMIT:
            self._flat = flat

    def switch_halving(self) -> None:
        self._is_halved = not self._is_halved

    def switch_audience(self) -> None:
        following = _AUDIENCES[(_AUDIENCES.index(self.audience) + 1) % len(_AUDIENCES)]
        if self._hidden_npc:
            self._npc_audience = following
        else:
            self._audience = following

    def take_modifiers(self) -> tuple[str, ...]:
        """A modifier is for one roll. Secrecy stays on, since forgetting it would cost more."""
        modifiers, self._flat, self._is_halved = self.modifiers, 0, False
        return modifiers
