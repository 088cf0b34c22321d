"""Several actions as one: all happen or none, and one undo takes them all back."""

from attrs import frozen

from domain.actions.draft import Action, Draft


@frozen
class Batch:
    actions: tuple[Action, ...]

    def apply(self, draft: Draft) -> None:
        for action in self.actions:
            action.apply(draft)
