"""HamNoSys and SiGML: reading them into one sign model, and animating that on the canonical signer."""
