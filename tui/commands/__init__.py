"""The one command language, for the shell, the command bar and SSH."""
