"""The one analysis of a text: its sentences and words, each word's reading, and what is negated."""
