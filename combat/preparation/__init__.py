"""The enemy library and encounters: making them, copying them, and bringing them in."""
