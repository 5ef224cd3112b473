import pytest

FRENCH = """été car or son personne plus livre porte lit suivre taire rose blanc pierre montre fier
moi toi lui non chat manger venir savoir avoir vouloir rendre appeler inviter train petite-fille"""


@pytest.fixture
def french(signs_for, gloss_line):
    phrases = ["je ne veux pas", "je veux", "j'ai", "ne pas savoir", "pomme de terre", "de rien", "se lever"]
    signed = signs_for(
        "fr", *FRENCH.split(), *phrases, ("Paris", {"part_of_speech": "PROPN"}), "ça va", "terre"
    )
    return lambda text: gloss_line(text, "fr", signed)


@pytest.mark.parametrize(
    ("text", "line"),
    [
        ("Il a été là cet été.", "ix-3a ix-there ÉTÉ"),
        ("Le car part, car il neige.", "CAR partir car neiger"),
        ("Or, l'or brille.", "or OR briller"),
        ("Son chat entend le son.", "ix-3a CHAT entendre son"),
        ("Personne ne voit la personne.", "personne voir PERSONNE"),
        ("Il ne mange plus.", "ix-3a MANGER ne-plus"),
        ("Il ne mange que le chat.", "ix-3a MANGER seulement CHAT"),
        ("Il livre le livre.", "ix-3a livrer LIVRE"),
        ("Marie porte la porte.", "marie porter PORTE"),
        ("Le chat lit sur le lit.", "CHAT lire LIT"),
        ("Je suis le chat. Je te suis.", "MOI CHAT MOI TOI SUIVRE"),
        ("Tu viens. Il s'est tu.", "TOI VENIR ix-3a TAIRE"),
        ("Il va se mettre à neiger.", "se-mettre neiger"),
        ("Est-il possible de venir ?", "possible VENIR"),
        ("Il te vient une idée.", "TOI VENIR idée"),
        ("Il se rend.", "ix-3a se-rendre"),
        ("Il est invité.", "ix-there INVITER ix-3a"),
        ("Il est en train de manger.", "ix-3a en-train-de MANGER"),
        ("M. Blanc voit Rose à Paris.", "monsieur blanc voir rose PARIS"),
        ("Pierre perd ses paris.", "pierre ix-3a perdre ix-3a paris"),
        ("Une petite fille.", "petit fille"),
    ],
)
def test_a_sign_with_another_meaning_is_never_used(french, text, line):
    assert french(text) == line


@pytest.mark.parametrize(
    ("text", "line"),
    [
        ("Des pommes de terre.", "POMME-DE-TERRE POMME-DE-TERRE"),
        ("Je ne veux pas.", "JE-NE-VEUX-PAS"),
        ("Je veux pas.", "JE-NE-VEUX-PAS"),
        ("Je ne veux jamais.", "MOI VOULOIR jamais"),
        ("Tu ne sais pas.", "TOI NE-PAS-SAVOIR"),
        ("Tu sais ne pas venir.", "TOI SAVOIR NON VENIR"),
        ("J'ai un chat.", "J'AI CHAT"),
        ("J'ai mangé.", "MOI MANGER"),
        ("De rien !", "DE-RIEN"),
        ("Il ne rêve de rien.", "ix-3a rêver rien"),
        ("Ça va ? Ça va venir.", "ÇA-VA ix-there VENIR"),
        ("Je me lève.", "MOI SE-LEVER"),
    ],
)
def test_the_longest_phrase_wins_where_it_means_the_same(french, text, line):
    assert french(text) == line


def test_a_negated_phrase_is_one_negating_sign(signs_for, glosses):
    (gloss,) = glosses("Je ne veux pas", "fr", signs_for("fr", "je ne veux pas"))
    assert (gloss.step, gloss.span, gloss.negation, gloss.non_manual) == (
        "phrase",
        (0, 14),
        True,
        ["headshake"],
    )


def test_each_step_shows_in_the_output(signs_for, glosses):
    signed = signs_for("de", "guten tag", "ich", "sehen", "heute", "kind", "helfen", "apfel", "baum", "chef")
    text = "Guten Tag, Boss: mich sieht heute Kinder Hilfe Apfelbaum 3 Zwerg"
    found = glosses(text, "de", signed, glossary={"Boss": "CHEF"})
    steps = (
        "phrase glossary pronoun lemma form plural grammar related compound compound number fingerspelling"
    )
    assert [gloss.step for gloss in found] == steps.split()
    assert [gloss.gloss for gloss in found if gloss.plural] == ["KIND", "IX-THERE-PL"]
    assert all(gloss.entry.startswith("test:") for gloss in found[:-2] if not gloss.shows)


@pytest.mark.parametrize("word", ["Hochzeit", "Zeitschrift", "Königreich", "Handschuh"])
def test_a_compound_with_a_meaning_of_its_own_is_spelled(signs_for, gloss_line, word):
    signed = signs_for("de", "hoch", "zeit", "schrift", "könig", "reich", "hand", "schuh")
    assert gloss_line(f"Die {word}", "de", signed) == word.lower()


def test_senses_are_chosen_by_part_of_speech_and_context(signs_for, gloss_line):
    signed = signs_for(
        "de",
        ("bank", {"gloss": "SITZBANK", "sense": "Sitzbank"}),
        ("bank", {"gloss": "GELDHAUS"}),
        ("reich", {"part_of_speech": "ADJ"}),
        ("ball", {"gloss": "SPIELBALL", "sense": "Fussball"}),
        ("ball", {"gloss": "TANZBALL", "sense": "Tanz"}),
    )
    assert gloss_line("Die Bank im Park. Die Bank zahlt.", "de", signed) == "SITZBANK park GELDHAUS zahlen"
    assert gloss_line("Das Reich ist reich.", "de", signed) == "reich REICH"
    assert gloss_line("Der Tanz am Ball. Der Ball.", "de", signed) == "tanz TANZBALL SPIELBALL"


@pytest.mark.parametrize(
    "text", ["Aus guten Gründen.", "Wir heissen Meier.", "Anna Koch ruft.", "Ich warte, da er ruft."]
)
def test_german_words_that_only_look_like_an_entry_are_spelled(signs_for, glosses, text):
    assert not any(
        gloss.entry for gloss in glosses(text, "de", signs_for("de", "gründen", "heiss", "koch", "da"))
    )


def test_a_new_pack_shows_in_the_next_request(signs_for, gloss_line, home):
    assert gloss_line("Katze", "de", signs_for("de", "hund")) == "katze"
    (home / "lexicons" / "test.pack").unlink()
    assert gloss_line("Katze", "de", signs_for("de", "katze")) == "KATZE"
