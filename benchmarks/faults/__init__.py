"""Faults injected into a real studio while people work in it. docs/faults.md has the method."""
