"""Finding out whether a translator's packet gives the story away."""
