"""The ways to score a book, each fitted on a training sample alone."""
