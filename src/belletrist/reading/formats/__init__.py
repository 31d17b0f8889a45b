"""One reader for each format. Each imports its library only when that format is met."""
