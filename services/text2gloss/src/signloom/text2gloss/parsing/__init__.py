"""What the `rules` glosser learns from a parse: clauses, and the role of each sign in them."""
