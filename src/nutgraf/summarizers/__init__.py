"""Summary methods, one file each. Most only score sentences; `methods` lists each as a `Summarizer`."""
