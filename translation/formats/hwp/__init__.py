"""Hancom Office files: HWP 5 and HWPX."""
