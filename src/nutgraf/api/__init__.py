"""The public functions: each checks its arguments, picks the method and builds the result."""
