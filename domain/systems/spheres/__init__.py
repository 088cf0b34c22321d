"""Spheres: mastery levels from three characteristics, rolled on d100."""
