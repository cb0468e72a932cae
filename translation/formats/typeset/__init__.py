"""PDF output: blocks become paragraphs, paragraphs become pages of rows, and rows are drawn."""
