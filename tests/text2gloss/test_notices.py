"""Announcements, notices and chat, where a word that looks like another changes what is said."""

import pytest


@pytest.mark.parametrize(
    ("spoken", "text", "negations"),
    [
        ("fr", "Il n'y a hélas pour le moment plus de places.", 1),
        ("fr", "Je ne viens plus parce que je suis malade.", 1),
        ("fr", "Sans billet vous ne pouvez monter.", 2),
        ("fr", "La personne ne peut entrer.", 1),
        ("fr", "Je ne peux vous aider si vous ne parlez pas.", 2),
        ("fr", "Je ne peux croire qu'il est parti.", 1),
        ("fr", "N'allez donc pas si vite.", 1),
        ("fr", "C'est le 12 pas le 13.", 1),
        ("fr", "Fais trois pas vers la porte.", 0),
        ("fr", "Plus de bus après 22h.", 1),
        ("fr", "Plus de 20 bus après 22h.", 0),
        ("fr", "j'ai plus faim", 1),
        ("fr", "J'ai plus faim que toi.", 0),
        ("fr", "t'inquiète", 1),
        ("de", "ich komm nich", 1),
        ("de", "das geht ned", 1),
        ("de", "Keinerlei Haftung.", 1),
        ("en", "idk", 1),
        ("en", "He has too much to drink.", 0),
        ("en", "I had hardly left when he called.", 0),
        ("en", "🚫 Dogs", 1),
    ],
)
def test_each_negation_is_signed_once(glosses, spoken, text, negations):
    assert sum(gloss.negation for gloss in glosses(text, spoken)) == negations


@pytest.mark.parametrize(
    ("spoken", "text", "line"),
    [
        ("fr", "Un train sur deux.", "1 TRAIN sur 2"),
        ("fr", "Fermé 9h-12h.", "FERMÉ 9 h à 12 h"),
        ("fr", "Fermé du 02/01 au 05/01.", "FERMÉ de 2 janvier à 5 janvier"),
        ("fr", "Le bus 38 est dévié.", "BUS 38 dévié"),
        ("fr", "Le bus 38 a du retard.", "BUS 38 AVOIR RETARD"),
        ("fr", "Le train est à l'heure.", "TRAIN à-l'heure"),
        ("fr", "Je me demande si tu peux.", "MOI se-demander si TOI POUVOIR"),
        ("fr", "ou es tu", "OÙ TOI"),
        ("de", "Ein Koffer pro Person.", "1 koffer pro person"),
        ("de", "Der Zug fällt aus wegen Schnee.", "zug ausfallen wegen schnee"),
        ("de", "Ich rufe an wenn ich kann", "ix-1 anrufen wenn ix-1 können"),
        ("de", "Keiner kommt.", "niemand kommen"),
        ("de", "von 9 Uhr bis 14:05 Uhr", "von 9 uhr bis 14:05"),
        ("de", "zwischen zwei und zwanzig", "zwischen 2 und 20"),
        ("en", "between two hundred and three hundred", "between 200 and 300"),
        ("en", "Go to gate A 12.", "go gate a 12"),
        ("en", "GATE A IS OPEN", "gate a open"),
        ("en", "If you can, do it.", "if ix-2 can do ix-3c"),
        ("en", "Hi, can I?", "hi ix-1 can"),
        ("en", "She'd left.", "ix-past ix-3b leave"),
        ("it", "Binario A.", "binario a"),
    ],
)
def test_what_is_said_is_kept(gloss_line, spoken, text, line):
    assert gloss_line(text, spoken) == line


@pytest.mark.parametrize(
    ("sign", "wrong", "right"),
    [
        ("DESSERT", "Le bus ne dessert pas la gare.", "Le dessert est bon."),
        ("DESSERT", "Le train dessert Lyon.", "Un gâteau comme dessert."),
        ("DESSERT", "Le bus 38 dessert la gare.", "Je veux 1 dessert."),
        ("AVOIR", "TRAIN A DESTINATION DE LYON", "LE TRAIN A DU RETARD"),
        ("AVOIR", "A demain !", "Il a un chat."),
        ("ÉTÉ", "LE TRAIN A ETE SUPPRIME", "en ete"),
        ("POMME", "TRAIN A DESTINATION DE POMME", "JUS DE POMME"),
        ("MAISON", "Prochain arrêt : Maison Blanche.", "Maison à vendre."),
        ("THÉ", "Il aide Save the Children.", "un the vert"),
        ("CRITIQUER", "Son état critique.", "Il critique le film."),
        ("CONSEILLER", "Le conseil municipal.", "Un bon conseil."),
        ("COMPRENDRE", "Le billet comprend le bus.", "Je comprends le prix."),
        ("BIEN", "Des biens religieux.", "Il mange bien."),
    ],
)
def test_a_sign_is_kept_for_its_own_meaning(gloss_line, sign, wrong, right):
    assert sign not in gloss_line(wrong, "fr").split()
    assert sign in gloss_line(right, "fr").split()


def test_an_exception_is_not_denied(glosses):
    found = glosses("No dogs except guide dogs.", "en")
    assert [gloss.gloss for gloss in found if gloss.non_manual] == ["NO", "DOGS"]


def test_a_passive_takes_the_sign_that_is_glossed_as_it(signs_for, gloss_line):
    signed = signs_for("fr", ("supprimer", {"gloss": "SUPPRIMÉ"}), "inviter")
    assert gloss_line("Elle est supprimée et invitée.", "fr", signed).split()[1] == "SUPPRIMÉ"
    assert gloss_line("Elle est invitée.", "fr", signed) == "ix-there INVITER ix-3b"


@pytest.mark.parametrize(
    ("spoken", "text", "line"),
    [
        ("en", "Children under 12 are not allowed.", "CHILDREN LESS-THAN 12 ~NOT ~ALLOW"),
        ("en", "Smoking is prohibited.", "SMOKING FORBID"),
        ("en", "No more than two visitors.", "MAXIMUM 2 VISITORS"),
        ("en", "Wait no longer than 10 minutes.", "WAIT MAXIMUM 10 MINUTES"),
        ("en", "Come no later than noon.", "COME ~NOT ~LATER THAN NOON"),
        ("en", "Take at most 2.", "TAKE MAXIMUM 2"),
        ("en", "Your fever is over 101.", "POSS-2 FEVER MORE-THAN 101"),
        ("en", "Use it over 3 days.", "USE IX-3c OVER 3 DAYS"),
        ("en", "Come under one condition.", "COME UNDER 1 CONDITION"),
        ("en", "Come every other day.", "COME EVERY 2 DAY"),
        ("en", "Only staff may enter.", "ONLY STAFF CAN ENTER"),
        ("en", "You may not eat.", "IX-2 ~CANNOT ~EAT"),
        ("en", "Children under 12 may not visit.", "CHILDREN LESS-THAN 12 ~CANNOT ~VISIT"),
        ("en", "It may not be taken home.", "IX-3c ~CANNOT ~TAKEN ~HOME"),
        ("en", "Nobody may enter.", "~NOBODY ~CAN ~ENTER"),
        ("en", "You may not always feel it.", "IX-2 MAYBE ~NOT ~ALWAYS FEEL IX-3c"),
        ("en", "No food or drink is allowed.", "~NO ~FOOD ~OR ~DRINK ~ALLOW"),
        ("en", "No entry or a fine is due.", "~NO ~ENTRY OR FINE DUE"),
        ("en", "Do not enter until it is safe.", "~NOT ~ENTER UNTIL IX-3c SAFE"),
        # A headshake over these verbs would deny the duty, and not the deed.
        ("en", "You must not eat.", "IX-2 MUST ~NOT ~EAT"),
        ("en", "Remember not to eat.", "REMEMBER ~NOT ~EAT"),
        ("fr", "Vous ne devez pas manger.", "VOUS DEVOIR ~NON ~MANGER"),
        ("de", "Du sollst nicht essen.", "IX-2 SOLLEN ~NICHT ~ESSEN"),
        ("de", "Du musst nicht essen.", "IX-2 ~MÜSSEN ~NICHT ~ESSEN"),
        ("en", "You may feel ill.", "IX-2 MAYBE FEEL ILL"),
        ("en", "Hardly anyone survived.", "IX-PAST ALMOST ~NOBODY ~SURVIVE"),
        ("en", "I can barely walk.", "IX-1 CAN ~BARELY WALK"),
        ("en", "Refrain from smoking.", "~NOT ~SMOKING"),
        ("en", "a smoke-free building", "SMOKE ~NONE BUILDING"),
        ("en", "It is sugar free.", "IX-3c SUGAR ~NONE"),
        ("en", "It comes at no cost to you.", "IX-3c COME FREE-OF-CHARGE IX-2"),
        ("en", "The clinic closes at 5.", "CLINIC CLOSE 5"),
        ("en", "Coffee is free.", "COFFEE FREE"),
        ("en", "You are too ill to travel.", "IX-2 TOO ILL ~CANNOT TRAVEL"),
        ("en", "You are not too ill to travel.", "IX-2 ~NOT ~TOO ~ILL ~TRAVEL"),
        ("en", "Do not drink and drive.", "~NOT ~DRINK ~DRIVE"),
        ("en", "Don't worry and relax.", "~NOT ~WORRY RELAX"),
        ("de", "Kaum jemand kommt.", "FAST ~NIEMAND ~KOMMEN"),
        ("de", "etwa 15 Minuten", "UNGEFÄHR 15 MINUTEN"),
        ("de", "Kein Zug zwischen Köln und Bonn.", "~KEIN ~ZUG ~ZWISCHEN ~KÖLN ~BONN"),
        ("fr", "Aucun train entre Lyon et Nice.", "~AUCUN ~TRAIN ~ENTRE ~LYON ~ET ~NICE"),
    ],
)
def test_limits_and_prohibitions_are_kept(glosses, spoken, text, line):
    """A tilde marks a headshake."""
    found = glosses(text, spoken)
    assert " ".join("~" * ("headshake" in gloss.non_manual) + gloss.gloss for gloss in found) == line


@pytest.mark.parametrize(
    ("text", "line"),
    [
        ("Take a tablet a day.", "take 1 tablet every day"),
        ("Take 2 tablets an hour before lunch.", "take 2 tablets 1 hour before lunch"),
        ("Come half an hour early.", "come half hour early"),
        ("Reduce the dose to 5 mg.", "reduce dose to 5 mg"),
        ("Come May 3 at a quarter past two.", "come may 3 at 15 after 2"),
        ("The last bus leaves at five to eleven.", "last bus leave 5 before 11"),
        ("Wait five to ten minutes.", "wait 5 to 10 minutes"),
        ("Open Monday through Friday.", "open monday to friday"),
    ],
)
def test_doses_and_times_keep_their_amounts(gloss_line, text, line):
    assert gloss_line(text, "en") == line


@pytest.mark.parametrize(
    ("spoken", "text", "line"),
    [
        (
            "en",
            "You may drink up to two hours before surgery.",
            "ix-2 can drink until 2 hours before surgery",
        ),
        ("en", "Cancel up to a day before.", "cancel until 1 day before"),
        ("en", "Wait up to 2 hours before calling.", "wait maximum 2 hours before call"),
        ("en", "Book up to 90 days before.", "book up-to 90 days before"),
        ("en", "Drink up to 2 cups before surgery.", "drink maximum 2 cups before surgery"),
        ("en", "Call up to 5 pm.", "call until 5 pm"),
        ("en", "Use up to 5 GB.", "use maximum 5 gb"),
        ("en", "Call up to 17:00.", "call until 17:00"),
        ("en", "Valid up to Monday.", "valid until monday"),
        ("en", "Valid up to 5 May.", "valid until 5 may"),
        ("en", "Valid up to and including Friday.", "valid until friday"),
        ("en", "Up to 5 may attend.", "maximum 5 may attend"),
        ("fr", "Buvez jusqu'à 2 heures avant.", "BOIRE jusque 2 heures AVANT"),
        ("fr", "Prenez jusqu'à 3 comprimés.", "prendre jusque 3 comprimés"),
        ("de", "bis zu zwei Stunden vor der Operation", "bis 2 stunden vor operation"),
        ("de", "bis zu 3 Tabletten", "bis 3 tabletten"),
        ("en", "Leave once the doctor has signed.", "leave after doctor sign"),
        ("en", "Leave once a doctor has signed.", "leave after doctor sign"),
        ("en", "Once you have paid, sit.", "after ix-2 pay sit"),
        ("en", "Once opened, keep cold.", "after open keep cold"),
        ("en", "Once a day is enough.", "once every day enough"),
        ("en", "Press the button once.", "press button once"),
        ("fr", "Partez une fois que le médecin a signé.", "PARTIR APRÈS MÉDECIN signer"),
        ("fr", "Une fois arrivé, appelez.", "APRÈS arriver APPELER"),
    ],
)
def test_a_deadline_is_told_from_an_amount(gloss_line, spoken, text, line):
    assert gloss_line(text, spoken) == line


def test_a_short_telephone_number_is_signed_by_digit(glosses):
    assert [one.gloss for one in glosses("Call us at 555-1234.", "en") if one.by_digit] == ["555", "1234"]
    assert not any(one.by_digit for one in glosses("Take 500-1000 mg.", "en"))


@pytest.mark.parametrize(
    ("sign", "meant", "not_meant"),
    [
        ("ADMIT", "He admitted his mistake.", "We must admit her to the ward."),
        ("COURSE", "I liked the course.", "Complete the course of tablets."),
        ("NEED", "It takes two hours.", "Take two capsules every day."),
        ("AFRAID", "I am afraid of needles.", "I'm afraid we are closed."),
    ],
)
def test_an_asl_sign_is_kept_for_its_own_meaning(gloss_line, sign, meant, not_meant):
    assert sign in gloss_line(meant, "en", "ase").split()
    assert sign not in gloss_line(not_meant, "en", "ase").split()


def test_a_lexicon_without_not_negates_with_its_no(signs_for, glosses):
    negation = glosses("Bitte nicht einsteigen.", "de", signs_for("de", "nein"))[1]
    assert (negation.gloss, negation.negation, negation.non_manual) == ("NEIN", True, ["headshake"])


@pytest.mark.parametrize(
    ("text", "sign", "wrong"),
    [("Take up to 3 tablets.", "MAXIMUM", "TAKE-UP"), ("Hardly anyone came.", "NOBODY", "ANYONE")],
)
def test_a_set_phrase_is_not_signed_word_by_word(gloss_line, text, sign, wrong):
    assert {sign, wrong} & set(gloss_line(text, "en", "ase").split()) == {sign}


@pytest.mark.parametrize(
    ("text", "condition"),
    [
        ("In case of fire, leave.", "IF FIRE"),
        ("In the event of a fire, leave.", "IF FIRE"),
        ("Let us know if you smoke.", "IF IX-2 SMOKE"),
        ("See a doctor if you cough.", "IF IX-2 COUGH"),
        ("See if he coughs.", ""),
    ],
)
def test_a_condition_raises_the_brows(glosses, text, condition):
    assert " ".join(gloss.gloss for gloss in glosses(text, "en") if gloss.non_manual) == condition


def test_a_patient_before_a_noun_is_a_person(glosses):
    def entry(text):
        return next(gloss.entry for gloss in glosses(text, "en", "ase") if gloss.gloss == "PATIENT")

    assert (
        entry("Wear a mask in all patient areas.") == entry("The patient is asleep.") != entry("Be patient.")
    )
