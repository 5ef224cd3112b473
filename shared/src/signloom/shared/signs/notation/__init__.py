"""HamNoSys, SiGML and SignWriting: one sign model, and its animation on the canonical signer."""
