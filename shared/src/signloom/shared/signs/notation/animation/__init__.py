"""From the sign model to motion: `performing` moves the hands, and `frames` hangs the body on them."""
