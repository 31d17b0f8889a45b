"""Every measurement that the docs quote."""
