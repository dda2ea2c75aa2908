"""PDF: pages to lines, lines to passages in reading order, and passages to headings and paragraphs."""

from nutgraf.readers.pdf.reader import read

__all__ = ["read"]
