"""HamNoSys, SiGML and SignWriting: reading them into one sign model, and animating that on the canonical signer."""
