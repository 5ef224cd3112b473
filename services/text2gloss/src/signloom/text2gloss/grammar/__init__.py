"""Shows in signs what a text says by its grammar: person, time, number, mood and who does what."""
