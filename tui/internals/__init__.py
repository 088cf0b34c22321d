"""Every private name of Textual's that we use, which is why pyproject.toml caps its version."""
