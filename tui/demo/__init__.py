"""A sample campaign for each system, made by playing it."""
