"""A language pair's model of text to gloss and gloss to text, for text2gloss and sign2text. No torch."""
