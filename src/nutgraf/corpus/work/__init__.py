"""From inputs to rows, saved in shards, on this machine or on a Dask cluster."""
