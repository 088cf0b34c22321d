"""Errands that take a dialog or several, each written as one coroutine."""
