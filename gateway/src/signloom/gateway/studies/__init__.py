"""Rating studies: signers judge translations from several systems, without knowing which is which."""
