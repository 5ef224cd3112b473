import pytest

from signloom.shared.core.errors import NotInstalledError

VECTOR_MODEL = "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2"


@pytest.fixture
def judged(scored):
    def judge(text, translation, target="fr", **fields):
        return scored(
            "text-to-text", text=text, translation=translation, source="en", target=target, **fields
        )

    return judge


@pytest.mark.parametrize(
    ("text", "translation", "target", "code", "words"),
    [
        ("I don't want coffee.", "Je veux du café.", "fr", "negation-lost", "don't"),
        ("Do Not Enter", "Entrez", "fr", "negation-lost", "Not"),
        ("It is not impossible.", "C'est impossible.", "fr", "negation-lost", "not"),
        ("I do not drink and I do not smoke.", "Je ne bois pas et je fume.", "fr", "negation-lost", "not"),
        ("More buses after 10 pm", "Plus de bus après 22h", "fr", "negation-added", "Plus"),
        ("I smoke.", "Je ne fume plus.", "fr", "negation-added", "plus"),
        ("Take 2 tablets.", "Nehmen Sie 20 Tabletten.", "de", "number-lost", "2"),
        ("Take 1.5 tablets.", "Nehmen Sie 15 Tabletten.", "de", "number-lost", "1.5"),
        ("Take 3.5 tablets.", "Nehmen Sie 5,3 Tabletten.", "de", "number-lost", "3.5"),
        ("It is -5 degrees.", "Il fait 5 degrés.", "fr", "number-lost", "-5"),
        ("I have twenty-one cats.", "J'ai vingt chats.", "fr", "number-lost", "twenty-one"),
        ("It costs 5 million.", "Es kostet 5 Milliarden.", "de", "number-lost", "million"),
    ],
)
def test_a_changed_meaning_scores_low_however_sure_the_model(judged, text, translation, target, code, words):
    quality = judged(text, translation, target, mean_log_probability=-0.1)
    reason = quality.reasons[0]
    inside = text if reason.span_refers_to == "input" else translation
    assert (reason.code, inside[slice(*reason.span)]) == (code, words)
    assert (quality.score <= 40, quality.calibrated) == (True, False)


@pytest.mark.parametrize(
    ("text", "translation", "target"),
    [
        ("Nobody knows.", "Personne ne sait.", "fr"),
        ("I only have a T-shirt.", "Je n'ai qu'un maillot.", "fr"),
        ("I don't know why.", "J'ignore pourquoi.", "fr"),
        ("You like it, don't you?", "Tu aimes ça, n'est-ce pas ?", "fr"),
        ("I see nothing.", "Non vedo niente.", "it"),
        ("She left.", "Se ne è andata.", "it"),
        ("They were unable to come.", "Sie konnten nicht kommen.", "de"),
        ("It costs 1,250.50 euros.", "Cela coûte 1 250,5 euros.", "fr"),
        ("Come at 5:30 pm.", "Viens à 17 h 30.", "fr"),
        ("The two men have 80 cats.", "Die beiden Männer haben achtzig Katzen.", "de"),
        ("A ten-day trip", "Un voyage de dix jours", "fr"),
        ("No one trusts him any more.", "Personne ne lui fait plus confiance.", "fr"),
        ("I have two cats.", "Έχω δύο γάτες.", "el"),
    ],
)
def test_a_faithful_rewording_is_not_accused(judged, text, translation, target):
    assert judged(text, translation, target).features["fidelity"] == 1


def test_a_negation_that_moves_to_another_sentence_is_caught(judged):
    aligned = [
        {"source_span": source, "span": span, "mean_log_probability": None}
        for source, span in (((0, 8), (0, 15)), ((9, 24), (16, 24)))
    ]
    quality = judged("I drink. I do not smoke.", "Je ne bois pas. Je fume.", aligned=aligned)
    assert [(reason.code, reason.span) for reason in quality.reasons[:2]] == [
        ("negation-added", (11, 14)),
        ("negation-lost", (14, 17)),
    ]


def test_unrelated_copied_and_empty_text_score_low(judged):
    text = "My brother bought a red car yesterday."
    assert judged(text, "Mon frère a acheté une voiture rouge hier.").score > 70
    for code, translation in {
        "unrelated": "La soupe est froide ce soir.",
        "untranslated": text,
        "empty": "",
    }.items():
        quality = judged(text, translation)
        assert (quality.reasons[0].code, quality.score < 25) == (code, True)


def test_only_the_rated_pair_is_calibrated_and_probability_counts(judged):
    german = "The house is small.", "Das Haus ist klein.", "de"
    sure, unsure, lost = (judged(*german, mean_log_probability=value) for value in (-0.3, -0.7, -3))
    assert sure.score > unsure.score > 3 * lost.score
    assert (sure.calibrated, lost.calibrated, sure.models) == (True, False, [])
    assert not judged("The house is small.", "La maison est petite.").calibrated


def test_a_vector_model_tells_unrelated_text_where_no_word_table_can(judged, configure):
    configure(qe_vector_model=VECTOR_MODEL)
    try:
        right, wrong = (
            judged("The dog sleeps.", text, "el") for text in ("Ο σκύλος κοιμάται.", "Πάμε σινεμά.")
        )
    except NotInstalledError as error:
        pytest.skip(error.message)
    assert (right.score > 70, wrong.score < 20, right.models) == (True, True, [VECTOR_MODEL])


def test_two_numbers_in_words_are_not_read_as_one(scored):
    texts = {
        "text": "Between two hundred and three hundred came.",
        "translation": "Zwischen 200 und 300 kamen.",
    }
    assert scored("text-to-text", source="en", target="de", **texts).features["numbers_kept"]
