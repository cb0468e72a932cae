"""Fountain, as specified at fountain.io and as people type it."""
