"""Mechanical checks of a translation. They need no model and cannot be switched off."""
