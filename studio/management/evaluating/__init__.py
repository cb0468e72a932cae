"""What each kind of evaluation adds to the `evaluate` command."""
