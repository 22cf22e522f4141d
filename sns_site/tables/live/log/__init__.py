"""The log in words: events are sorted into actions, and each gets a line and a result."""
