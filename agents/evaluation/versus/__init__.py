"""Comparing two translations blind."""
