"""The games, each behind the one `System` protocol."""
