"""How far a book moves each Roget concept from its place in general English."""
