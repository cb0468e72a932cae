"""Screenplays whose structure is only in how their lines are laid out."""
