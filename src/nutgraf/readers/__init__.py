"""Bytes to Documents.

`sources` lists the files, `detection` names the format of each, and `formats` picks its reader. Each folder holds a
family of readers, and the modules beside them hold what those share.
"""
