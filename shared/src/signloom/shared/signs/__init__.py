"""Sign language: motion, notation, lexicons, spelling and drawing."""
