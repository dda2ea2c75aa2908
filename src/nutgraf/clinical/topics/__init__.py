"""How each drug, problem and request stands at the end of the record."""
