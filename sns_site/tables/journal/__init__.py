"""Storing a table's steps and states, and reading them again."""
