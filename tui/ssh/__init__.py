"""The SSH host: one process, asyncssh, and one app for each terminal."""
