"""Many texts to a folder of files."""
