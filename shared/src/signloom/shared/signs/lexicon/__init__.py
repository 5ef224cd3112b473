"""Compiled lexicons: their entries, their file format and where they are found."""
