"""Showing the work: numbered calls as text and as a picture, game review, the full table."""
