"""All that each role is allowed to see.

A packet is the whitelist: a blind role's has no field that could hold the source, and the
translator's has none for later scenes.
"""
