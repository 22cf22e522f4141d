"""Purses and the trader."""
