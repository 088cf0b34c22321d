"""The rules by which skills grow with use."""
