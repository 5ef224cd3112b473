"""What every other part relies on: errors, settings and safe file writing."""
