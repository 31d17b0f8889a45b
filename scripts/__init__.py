"""Scripts that rebuild each shipped table and model from its public source."""
