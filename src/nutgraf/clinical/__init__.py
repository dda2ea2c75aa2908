"""A patient's record and its digest.

files -> records -> Chart -> prose -> Statements -> drugs, findings -> Facts -> evidence -> Runs -> topics -> History
"""
