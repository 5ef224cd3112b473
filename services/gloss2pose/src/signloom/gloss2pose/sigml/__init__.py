"""Parses SiGML, in its HamNoSys and gestural forms, into the model of `shared.signs.notation`."""
