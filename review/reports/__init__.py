"""A version's report."""
