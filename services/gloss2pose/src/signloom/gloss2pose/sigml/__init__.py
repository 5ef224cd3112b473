"""Reading SiGML, in its HamNoSys and gestural forms, into the sign model of `shared.notation`."""
