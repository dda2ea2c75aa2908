"""The facts of a sentence, then of a note, then of the whole record with its copies folded."""
