"""The lexicons that are installed: shipped, compiled on first use, or imported by the user."""
