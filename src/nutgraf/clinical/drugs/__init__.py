"""What one statement does to each drug that it names."""
