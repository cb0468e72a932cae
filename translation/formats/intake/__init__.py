"""The checks that every script passes through as it is read."""
