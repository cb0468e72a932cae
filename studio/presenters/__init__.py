"""Shaping stored things for pages, so that templates only loop and print."""
