"""The catalogue's names, apart from its code so that `--help` stays quick."""

NAMES = ("dicta-sign", "sign-wordnet", "signdict", "signpuddle", "signsuisse")
