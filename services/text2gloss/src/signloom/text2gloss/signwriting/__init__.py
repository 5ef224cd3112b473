"""Gloss JSON as written sign language: SignWriting in FSW, and its picture."""
