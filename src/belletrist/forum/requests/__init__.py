"""Which posts ask for a recommendation."""
