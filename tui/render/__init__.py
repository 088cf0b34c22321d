"""Domain values as lines of styled text, for the shell and the app alike."""
