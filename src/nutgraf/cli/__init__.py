"""The command line: one module a command. Each parses, calls and shows, and imports late to start fast."""
