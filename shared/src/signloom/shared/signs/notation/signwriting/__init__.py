"""SignWriting: reading its picture of a sign into the sign model."""
