"""Tables and steps in files, for tests, demos and bug reports."""
