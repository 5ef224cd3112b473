"""Fingerspelling and numbers, built from each sign language's `alphabet.toml` and `numbers.toml`."""
