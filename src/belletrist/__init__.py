"""belletrist reads books and what readers say about them."""
