"""Exports of literature databases, with a document for each record."""
