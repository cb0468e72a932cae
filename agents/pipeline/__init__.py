"""Planning runs, and working through their steps."""
