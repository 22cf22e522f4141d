"""Who is at a table, and who is asking."""
