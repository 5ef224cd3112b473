"""What a word means in its sentence, from models that scripts/learn-senses builds."""
