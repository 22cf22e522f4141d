"""What a table is made of. All of it is immutable, and most of it is stored."""
