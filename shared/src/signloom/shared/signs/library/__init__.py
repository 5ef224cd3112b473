"""The lexicons that are installed: shipped, read from a package, or imported by the user."""
