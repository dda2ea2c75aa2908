"""Notes as statements, each in its section, and the words and types that all rules share."""
