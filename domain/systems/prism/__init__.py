"""Prism: skills bought with development points, rolled on an open-ended d100."""
