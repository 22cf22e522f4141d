"""Choosing tokens, and uploaded pictures: portraits, and the one under the field."""
