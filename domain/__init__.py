"""The rules and state of a campaign: frozen values and pure functions."""
