"""One module for each dictionary, with its `TERMS`, `LANGUAGES` and `collect(job)`."""
