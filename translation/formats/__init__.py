"""File formats: each reader makes a Screenplay and each writer takes one."""
