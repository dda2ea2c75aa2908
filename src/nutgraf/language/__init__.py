"""From a Document to an Analysis: sentences, tokens, terms, and the layers built on them."""
