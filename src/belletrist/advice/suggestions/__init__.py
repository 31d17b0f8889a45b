"""The parts of a suggestion: the shelf, the request, the ranking and the reason."""
