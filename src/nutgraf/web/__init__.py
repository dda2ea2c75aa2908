"""The local server: a page, an HTTP API and blind ratings. Documents are read in worker processes alone."""
