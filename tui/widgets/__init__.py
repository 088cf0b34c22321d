"""Widgets. Whatever updates live is drawn line by line, and only where it changed."""
