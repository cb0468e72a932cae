"""Planting defects in a translation, to see whether the auditor finds them."""
