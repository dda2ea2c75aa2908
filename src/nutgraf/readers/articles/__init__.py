"""Formats that hold whole articles: JATS, web pages, Word and Markdown."""
