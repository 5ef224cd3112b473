"""Who and what a text talks about, and where each stands in signing space."""

from dataclasses import dataclass

from signloom.shared.contracts.glosses import Feature, Place
from signloom.text2gloss.grammar.clauses import Nominal
from signloom.text2gloss.grammar.signs import GrammarSigns
from signloom.text2gloss.grammar.tags import Tags
from signloom.text2gloss.lookup.units import Unit

_GENDERS = frozenset(["masculine", "feminine", "neuter"])
_SIDES: tuple[Place, ...] = ("right", "left", "far-right", "far-left")
_REMEMBERED = 12  # referents


@dataclass(slots=True, eq=False)
class Referent:
    key: str | None  # the lemma of its noun; None if only pronouns have named it
    tags: set[str]  # its gender, and "person", "thing" or "plural", where known
    sentence: int  # in which it was last mentioned
    mention: Unit | None = None  # its last noun
    place: Place | None = None

    def fits(self, pronoun: Tags) -> bool:
        mine, other = self.tags & _GENDERS, pronoun & _GENDERS
        return (
            ("plural" in self.tags) == ("plural" in pronoun)
            and not (mine and other and mine != other)
            and not ("feminine" in pronoun and self.tags.isdisjoint(("feminine", "person", "plural")))
            and not ("thing" in pronoun and "person" in self.tags)
            and not ("person" in pronoun and "person" not in self.tags)
        )


class Referents:
    """A referent gets its place, by pointing after its noun, only once something needs it."""

    def __init__(self, signs: GrammarSigns) -> None:
        self._signs = signs
        self._known: list[Referent] = []  # the last mentioned last
        self.sentence = 0

    def noun(self, nominal: Nominal, key: str, unit: Unit, *, person: bool, plural: bool) -> Referent:
        tags = {*(nominal.tags & _GENDERS), *(["person"] if person else []), *(["plural"] if plural else [])}
        same = (one for one in self._known if one.key == key and ("plural" in one.tags) == plural)
        referent = next(same, None) or Referent(key, tags, self.sentence)
        referent.mention = unit
        return self._mentioned(referent)

    def pronoun(self, tags: Tags, in_clause: list[Referent]) -> Referent | None:
        """None for one that may be the polite "you" and fits nobody.

        It goes back to a noun only if no other is as likely, since pointing to the wrong person is worse than
        pointing to one not named.
        """
        own = [one for one in in_clause[:1] if one.fits(tags) and ("person" in one.tags or "thing" in tags)]
        if own and not tags.isdisjoint(("possessive", "reflexive")):
            return self._mentioned(own[0])
        fitting = [one for one in self._known if one.fits(tags) and one not in in_clause]
        recent = [one for one in fitting if one.place or one.sentence >= self.sentence - 1]
        gendered = [one for one in recent if one.tags & tags & _GENDERS]
        recent = [one for one in gendered or recent if one.sentence == (gendered or recent)[-1].sentence]
        if "plural" not in tags:
            recent = [one for one in recent if one.place] or recent
        if len(recent) == 1:
            referent = recent[0]
        elif "polite" in tags:
            return None
        else:
            unnamed = (one for one in reversed(fitting) if one.key is None)
            referent = next(unnamed, None) or Referent(None, {*tags & {"plural", "thing"}}, self.sentence)
        referent.tags |= tags & (_GENDERS | {"person"})
        if referent.key is None and "thing" not in tags:
            referent.tags.add("person")
        return self._mentioned(referent)

    def place_of(self, referent: Referent) -> Place:
        if referent.place is None:
            referent.place = self._free_place(referent)
            self.point_after_noun(referent, "place")
        return referent.place

    def point_after_noun(self, referent: Referent, shows: Feature) -> None:
        """A plural with no place yet sweeps ahead, and is moved there if it gets one."""
        if unit := referent.mention:
            if unit.glosses[-1].pointing:
                shows = unit.glosses.pop().shows or shows
            noun = unit.glosses[-1]
            sign = self._signs.pointing(referent.place or "there", plural="plural" in referent.tags)
            sign.span, sign.non_manual, sign.step, sign.shows = (
                noun.span,
                list(noun.non_manual),
                "grammar",
                shows,
            )
            noun.place = referent.place
            unit.glosses.append(sign)

    def _free_place(self, referent: Referent) -> Place:
        """Each kind has its own side, so that "he" and "she" differ even in a sentence alone."""
        tags = referent.tags
        usual: Place = "right" if "person" in tags else "far-right"
        usual = "far-left" if "plural" in tags else "left" if "feminine" in tags else usual
        placed = [one for one in self._known if one.place]
        taken = {one.place for one in placed}
        if free := next((place for place in (usual, *_SIDES) if place not in taken), None):
            return free
        place, placed[0].place = placed[0].place, None
        return place or usual

    def _mentioned(self, referent: Referent) -> Referent:
        referent.sentence = self.sentence
        others = [one for one in self._known if one is not referent]
        if len(others) >= _REMEMBERED:
            others.remove(next(one for one in others if not one.place))
        self._known = [*others, referent]
        return referent
