"""Finding the books that posts name."""
