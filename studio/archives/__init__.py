"""Backups of the studio and archives of one work. See docs/backups.md."""
