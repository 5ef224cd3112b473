"""What each word means where it stands, by the rules in its language's data."""
