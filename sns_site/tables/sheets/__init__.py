"""What the apps share of sheets: their usual values, their notes, and those outside the state."""
