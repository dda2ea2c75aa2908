"""Whole corpora: documents to one table, by way of shards, and then search and groups within that table."""
