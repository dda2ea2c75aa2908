"""Summary methods, one file each. Every one is `(Analysis, Budget) -> Selection`; `methods` lists them."""
