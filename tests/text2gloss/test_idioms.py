"""A word keeps its sign only where it keeps its meaning. French and German, with the shipped lexicons."""

import pytest

SHIPPED = {"fr": "fsl", "de": "sgg"}


@pytest.mark.parametrize(
    ("spoken", "sign", "meant", "not_meant"),
    [
        ("fr", "MOT", "Écris un mot.", "Écris le mot de passe."),
        ("fr", "VOITURE", "La voiture est là.", "La voiture 12 est là."),
        ("fr", "FILS", "Attention à mon fils.", "Attention aux fils électriques."),
        ("fr", "PLAGE", "Choisis une plage.", "Choisis une plage horaire."),
        ("fr", "ENSEMBLE", "Nous partons ensemble.", "L'ensemble des trains part."),
        ("fr", "IMPORTANT", "Un message important.", "Des retards importants."),
        ("fr", "SEUL", "Je suis seul le soir.", "Seuls les adultes entrent."),
        ("fr", "MARCHER", "L'enfant ne marche pas.", "Le chauffage ne marche pas."),
        ("fr", "PRÉSENTER", "Présentez votre billet.", "Présentez-vous au guichet."),
        ("fr", "APPRENDRE", "J'apprends à nager.", "Je t'apprends à nager."),
        ("fr", "TOUT", "Toute la journée.", "Tous les jours."),
        ("fr", "ACCOMPAGNER", "Il accompagne sa mère.", "Un enfant accompagné par sa mère."),
        ("fr", "ix-3a", "Il est content de partir.", "Il est déconseillé de partir."),
        ("fr", "AVOIR", "Il a ensuite un cours.", "Il a ensuite disparu."),
        ("fr", "ix-3a", "Il peut faire un gâteau.", "Il peut faire très froid."),
        ("fr", "TOUT", "Je veux tout.", "Je veux tout simplement partir."),
        ("fr", "NOUVELLE", "Voici la nouvelle.", "Voici sa nouvelle montre."),
        ("fr", "TRAVAILLER", "Mon travail.", "Des travaux."),
        ("de", "AUF", "Er steht auf dem Dach.", "Wir warten auf den Bus."),
        ("de", "GEGEN", "Ich bin gegen den Plan.", "Ich komme gegen 18 Uhr."),
        ("de", "MEHR", "Nicht mehr als zwei.", "Ich wohne nicht mehr hier."),
        ("de", "IMMER", "Er ist immer hier.", "Es wird immer kälter."),
        ("de", "ALLE", "Alle zehn Kinder.", "Alle zehn Minuten."),
        ("de", "DA", "Da ist der Bus.", "Da es regnet, bleibe ich."),
        ("de", "AUS", "Er kommt aus Bern.", "Das Licht ist aus."),
        ("de", "ENDE", "Am Wochenende.", "Für Lernende."),
        ("de", "RÜCKEN", "Mein Rücken.", "Nach Rücksprache."),
        ("de", "VERHAFTEN", "Er hat ihn verhaftet.", "Er ist verhaftet."),
    ],
)
def test_a_sign_is_kept_for_its_own_sense(gloss_line, spoken, sign, meant, not_meant):
    assert sign in gloss_line(meant, spoken, SHIPPED[spoken]).split()
    assert sign not in gloss_line(not_meant, spoken, SHIPPED[spoken]).split()


@pytest.mark.parametrize(
    ("spoken", "text", "line"),
    [
        # Numbers and dates
        ("fr", "Prenez un comprimé.", "PRENDRE 1 comprimé"),
        ("fr", "Un des enfants dort.", "1 ENFANT DORMIR"),
        ("fr", "Dix blessés, dont trois enfants.", "10 blessés dont 3 ENFANT"),
        ("fr", "Toutes les six heures.", "chaque 6 heures"),
        ("fr", "Tous les quinze jours.", "TOUS-LES-QUINZE-JOURS"),
        ("de", "Heute Morgen.", "HEUTE morgen"),
        ("de", "Täglich eine Tablette.", "täglich 1 tablette"),
        ("de", "Es kamen Hunderte von Menschen.", "ix-past kommen hunderte VON menschen"),
        ("de", "Ein Kind und zwei Hunde.", "1 KIND UND 2 HUND"),
        ("de", "Bis spätestens 31.12. hier.", "BIS spätestens 31 dezember ix-here"),
        ("de", "Gültig 1.5. bis 3.6.", "gültig 1 mai BIS 3 juni"),
        # Directions
        ("fr", "Le vol est retardé de trois heures.", "vol retardé de 3 heures"),
        ("fr", "Le vol est retardé à trois heures.", "vol retardé à 3 heures"),
        ("fr", "Il revient des Alpes.", "ix-3a revenir de alpes"),
        ("fr", "Il reçoit un livre de son frère.", "ix-3a recevoir LIVRE de poss-3a FRÈRE"),
        ("fr", "Vent d'est.", "VENT est"),
        ("fr", "La côte est est fermée.", "côte est FERMÉ"),
        # Verbs
        ("fr", "Tu n'as pas couru.", "AVANT TOI NON COURIR"),
        ("fr", "Il a plu hier.", "PLEUVOIR HIER"),
        ("fr", "Elle veut plus le voir.", "ix-3b VOULOIR ne-plus ix-3a VOIR"),
        ("fr", "Je viens de rentrer.", "AVANT MOI rentrer"),
        ("de", "Mach bitte das Licht aus.", "ausmachen bitte licht"),
        ("de", "Er gibt das Geld zurück an Tom.", "ix-3a zurückgeben GELD tom"),
        ("de", "Er ist angekommen.", "ix-past ix-3a ANKUNFT"),
        ("de", "Zwei Kinder werden vermisst.", "2 KINDER vermisst"),
    ],
)
def test_amounts_directions_and_verbs_survive(gloss_line, spoken, text, line):
    assert gloss_line(text, spoken, SHIPPED[spoken]) == line


@pytest.mark.parametrize(
    "text",
    [
        "Rien que pour toi.",
        "Il parle de grand pas vers la paix.",
        "Interdit à toute personne.",
        "C'est pire que je ne pensais.",
    ],
)
def test_no_negation_is_added(glosses, text):
    assert not any(gloss.negation for gloss in glosses(text, "fr"))


def test_a_lexicon_may_have_a_sign_for_the_whole_idiom(gloss_line, signs_for):
    signed = signs_for("fr", "mot", "mot de passe")
    assert gloss_line("Un mot sur le mot de passe.", "fr", signed) == "MOT MOT-DE-PASSE"
