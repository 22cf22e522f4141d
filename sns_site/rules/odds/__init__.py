"""Exact odds: distributions of dice, folded over the functions that the resolutions play by."""
