"""The live parts of the fight page."""
