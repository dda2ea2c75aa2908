"""What `search`, `related` and `cluster` share: a row as words, their index, and their arithmetic."""
