"""The one way the domain says no."""


class Refused(Exception):
    """Input that the rules, a limit or the member's role does not allow. Nothing has changed.

    The message is one line for the user: the cause, and what to do where that is not plain.
    """
