"""Everything that writes works, versions and locks."""
