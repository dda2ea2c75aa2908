"""The table that `batch` makes: its columns, its formats, and reading it back."""
