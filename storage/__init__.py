"""Campaigns on disk: TinyDB files, transactions, backups, import and export."""
