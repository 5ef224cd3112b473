"""The gloss line: a signed sentence as one line of text. docs/phrasebook.md describes it."""
