"""The classifier that blurbs and posts share."""
