"""Text to sentences of words, each with its span in the text as sent."""
