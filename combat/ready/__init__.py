"""The ready characters that the join page offers."""
