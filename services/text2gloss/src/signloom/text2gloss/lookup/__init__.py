"""Words to signs: the glossary, the lexicon, then fingerspelling."""
