"""Everything that writes notes, and the views of them that pages and revisers need."""
