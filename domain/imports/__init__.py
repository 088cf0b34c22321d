"""From what a file says to characters and catalog entries, whatever the file's form."""
