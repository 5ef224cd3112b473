"""Real models: a tiny Marian that is trained here on a toy corpus, and t5-small from the hub."""

import io
import json
from itertools import product

import pytest

from signloom.shared.contracts.text import TextToTextRequest
from signloom.text2text.corpora import SentencePair
from signloom.text2text.models.store import CONVERSION_MODULES, RUNTIME_MODULES
from signloom.text2text.service import text_to_text

# English, German, French and Italian; the last two as masculine and feminine.
SUBJECTS = [("I am", "Ich bin", "Je suis", "Sono"), ("He is", "Er ist", "Il est", "Lui è")]
QUALITIES = [
    ("tired", "müde", ("fatigué", "fatiguée"), ("stanco", "stanca")),
    ("ready", "bereit", ("prêt", "prête"), ("pronto", "pronta")),
    ("deaf", "taub", ("sourd", "sourde"), ("sordo", "sorda")),
]


@pytest.fixture(scope="session")
def toy_pairs():
    for module in (*RUNTIME_MODULES, *CONVERSION_MODULES):
        pytest.importorskip(module)
    pairs = []
    for (en, de, fr, it), (en_word, de_word, fr_words, it_words) in product(SUBJECTS, QUALITIES):
        english = f"{en} {en_word}."
        pairs.append(SentencePair(f"{de} {de_word}.", english, ("de", "en")))
        for target, opening, forms in (("fr", fr, fr_words), ("it", it, it_words)):
            masculine, feminine = (f"{opening} {form}." for form in forms)
            pairs += [SentencePair(english, masculine, ("en", target))] * 3
            if en == "I am":
                pairs.append(SentencePair(english, feminine, ("en", target)))
                pairs.append(SentencePair(english, feminine, ("en", target), "feminine"))
                pairs.append(SentencePair(english, masculine, ("en", target), "masculine"))
    return pairs


@pytest.fixture(scope="session")
def untrained_marian(toy_pairs, tmp_path_factory):
    """Laid out as Opus-MT's multilingual models are."""
    import sentencepiece
    import torch
    from transformers import MarianConfig, MarianMTModel, MarianTokenizer

    folder = tmp_path_factory.mktemp("marian")
    lines = [text for pair in toy_pairs for text in (pair.source, pair.target)]
    proto = io.BytesIO()
    sentencepiece.SentencePieceTrainer.train(
        sentence_iterator=iter([*lines, "abcdefghijklmnopqrstuvwxyz X123"]),
        model_writer=proto,
        vocab_size=90,
        hard_vocab_limit=False,
        character_coverage=1,
        minloglevel=2,
        num_threads=1,
    )
    (spm := folder / "both.spm").write_bytes(proto.getvalue())
    processor = sentencepiece.SentencePieceProcessor(model_file=str(spm))
    pieces = [processor.id_to_piece(index) for index in range(3, len(processor))]
    pieces = ["</s>", "<unk>", ">>eng<<", ">>fra<<", ">>ita<<", *pieces, "<pad>"]
    (folder / "vocab.json").write_text(json.dumps({piece: index for index, piece in enumerate(pieces)}))
    MarianTokenizer(str(spm), str(spm), str(folder / "vocab.json")).save_pretrained(folder)
    pad = len(pieces) - 1
    stacks = {
        f"{stack}_{name}": value
        for stack in ("encoder", "decoder")
        for name, value in {"layers": 1, "attention_heads": 4, "ffn_dim": 64}.items()
    }
    config = MarianConfig(
        vocab_size=len(pieces),
        d_model=32,
        max_position_embeddings=128,
        dropout=0.0,
        init_std=0.1,
        scale_embedding=True,
        activation_function="swish",
        pad_token_id=pad,
        decoder_start_token_id=pad,
        eos_token_id=0,
        **stacks,
    )
    torch.manual_seed(0)
    torch.set_num_threads(1)
    MarianMTModel(config).save_pretrained(folder)
    return folder


@pytest.fixture(scope="session")
def tagged_marian(toy_pairs, untrained_marian, tmp_path_factory):
    from signloom.text2text.tuning.fine_tuning import Recipe, fine_tune

    folder = tmp_path_factory.mktemp("tagged")
    recipe = Recipe(str(untrained_marian), epochs=2, learning_rate=0.005)
    fine_tune(toy_pairs * 160, folder, recipe, "cpu", report=lambda line: None)
    return folder


@pytest.fixture(scope="session")
def plain_marian(tagged_marian, tmp_path_factory):
    """The same weights, with nothing to say that Signloom trained them."""
    import shutil

    folder = tmp_path_factory.mktemp("plain")
    shutil.copytree(tagged_marian, folder, ignore=shutil.ignore_patterns("signloom.json"), dirs_exist_ok=True)
    return folder


@pytest.fixture
def marian(plain_marian, use_model):
    use_model(plain_marian, "de-en", "en-fr", "en-it")
    return str(plain_marian)


@pytest.fixture
def ask():
    def translate(text, source="en", target="fr", **options):
        return text_to_text(TextToTextRequest(text=text, source=source, target=target, **options))

    return translate
