"""Reading a screenplay from the positions of the letters on the pages of a PDF."""
