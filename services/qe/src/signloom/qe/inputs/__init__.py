"""What both estimators make of a text, its glosses and its pose."""
