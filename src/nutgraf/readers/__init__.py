"""Bytes to Documents: one module a format, and `formats` to pick among them."""
