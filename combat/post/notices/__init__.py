"""Telling those who are not looking that the table awaits them, by Web Push or on Discord."""
