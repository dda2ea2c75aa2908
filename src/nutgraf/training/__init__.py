"""Builds every file in `models/`, and models of a user's own."""
