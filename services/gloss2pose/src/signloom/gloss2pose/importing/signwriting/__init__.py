"""Community dictionaries in SignWriting: reading their files, cleaning them and ranking their variants."""
