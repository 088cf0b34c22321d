"""Characters, catalogs and logs as files that other programs read and write."""
