"""A screenplay as plain data, with no framework."""
