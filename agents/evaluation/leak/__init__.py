"""Finding out whether a translator's packet gives the story away.

The packet arrives here as text. This package cuts and lays out the source by itself, so that a
fault in the packet builder cannot also blind its test. import-linter checks that.
"""
