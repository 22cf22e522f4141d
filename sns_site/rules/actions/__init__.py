"""Everything that can be asked of a table, each declared once. `commands.py` lists them."""
