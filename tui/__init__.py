"""The three ways in: the shell, the full-screen app and the SSH host."""
