"""Files of any format as a Chart: dated notes and coded entries, of one patient."""
