"""A patient's record and its digest: readers -> Chart -> statements -> facts -> runs -> topics -> History."""
