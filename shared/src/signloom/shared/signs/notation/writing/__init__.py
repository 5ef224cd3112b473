"""The sign model written as HamNoSys, for avatars. What it cannot say exactly gets the nearest symbol."""
