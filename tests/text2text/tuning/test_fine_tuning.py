import json
import shutil

import pytest
from click.testing import CliRunner

from signloom.shared.core.errors import InvalidInputError
from signloom.text2text.commands.train import train_text2text

transformers = pytest.importorskip("transformers")
import torch  # noqa: E402

from signloom.text2text.models.pool import engine_for  # noqa: E402
from signloom.text2text.tuning.fine_tuning import Recipe, fine_tune  # noqa: E402


def train(tmp_path, base, *options):
    table = tmp_path / "pairs.tsv"
    table.write_text("source\ttarget\tgender\nI am deaf.\tJe suis sourde.\tf\nHe is deaf.\tIl est sourd.\t\n")
    arguments = [table, "--base", base, "--source", "en", "--target", "fr", "-o", tmp_path / "out", *options]
    CliRunner().invoke(train_text2text, [str(argument) for argument in arguments], catch_exceptions=False)
    return tmp_path / "out"


@pytest.fixture
def untrained_mt5(tmp_path):
    """mT5 has an output layer of its own, where T5 and Marian reuse their embeddings."""
    letters = "▁abcdefghijklmnopqrstuvwxyzEFHIJ.:"
    pieces = ["<pad>", "</s>", "<unk>", "▁deaf", "▁unused", "▁spare", "▁suis", "▁idle", *letters]
    folder = tmp_path / "mt5"
    transformers.T5Tokenizer(vocab=[(piece, -1.0) for piece in pieces], extra_ids=0).save_pretrained(folder)
    sizes = {"d_model": 32, "d_kv": 8, "d_ff": 32, "num_layers": 1, "num_decoder_layers": 1, "num_heads": 4}
    torch.manual_seed(0)
    model = transformers.MT5ForConditionalGeneration(transformers.MT5Config(vocab_size=len(pieces), **sizes))
    model.lm_head.weight = torch.nn.Parameter(0.2 * torch.randn(len(pieces), 32))
    model.save_pretrained(folder)
    return folder


@pytest.mark.parametrize(("base", "size"), [("untrained_mt5", 41), ("plain_marian", 60)])
def test_a_trimmed_model_scores_alike_in_transformers_and_once_converted(
    request, tmp_path, use_model, float32, base, size
):
    folder = train(tmp_path, request.getfixturevalue(base), "--vocabulary-size", size, "--epochs", 1)
    vocabulary = transformers.AutoTokenizer.from_pretrained(folder).get_vocab()
    assert len(vocabulary) == size
    assert {"<fem>", "<masc>", "q"} <= set(vocabulary)
    use_model(folder, "en-fr")
    with engine_for(str(folder)) as engine:
        prompt = engine.pieces.prompt(engine.manifest.instructions["en-fr"], "I am deaf.", "feminine")
        target = engine.pieces.of_target("Je suis sourde.")
        (scores,) = engine.score(prompt, [target])
        assert "<unk>" not in engine.pieces.of_source("unused tired")
    ids, labels = (
        torch.tensor([[vocabulary[piece] for piece in side]]) for side in (prompt, [*target, "</s>"])
    )
    model = transformers.AutoModelForSeq2SeqLM.from_pretrained(folder)
    assert -sum(scores) / len(scores) == pytest.approx(model(ids, labels=labels).loss.item(), abs=0.05)
    if base == "untrained_mt5":
        assert {"▁deaf", "▁suis"} <= set(vocabulary)
        assert not torch.equal(model.lm_head.weight, model.shared.weight)


def test_an_interrupted_run_resumes_to_the_same_weights(toy_pairs, untrained_marian, tmp_path):
    def interrupt(line):
        raise KeyboardInterrupt

    recipe = Recipe(str(untrained_marian), epochs=2)
    fine_tune(toy_pairs, tmp_path / "whole", recipe, "cpu")
    with pytest.raises(KeyboardInterrupt):
        fine_tune(toy_pairs, tmp_path / "resumed", recipe, "cpu", report=interrupt)
    assert not (tmp_path / "resumed").exists()
    with pytest.raises(InvalidInputError, match="other data or options"):
        fine_tune(toy_pairs[1:], tmp_path / "resumed", recipe, "cpu")
    lines = []
    fine_tune(toy_pairs, tmp_path / "resumed", recipe, "cpu", report=lines.append)
    assert lines[0].startswith("Resuming")
    whole, resumed = ((tmp_path / name / "model.safetensors").read_bytes() for name in ("whole", "resumed"))
    assert whole == resumed
    assert json.loads((tmp_path / "resumed" / "signloom.json").read_text())["gender_tags"]


def test_bad_options_are_named(untrained_marian, tmp_path):
    with pytest.raises(InvalidInputError, match="must be at least"):
        train(tmp_path, untrained_marian, "--vocabulary-size", 5)
    with pytest.raises(InvalidInputError, match="needs a target language"):
        train(tmp_path, untrained_marian, "--target", "xx")
    with pytest.raises(InvalidInputError, match="is not empty"):
        train(tmp_path, untrained_marian, "-o", untrained_marian)


def test_a_run_that_diverges_saves_no_model(tmp_path, untrained_marian):
    model = transformers.AutoModelForSeq2SeqLM.from_pretrained(untrained_marian)
    model.get_decoder().layers[0].fc1.weight.data[:] = torch.inf
    model.save_pretrained(base := shutil.copytree(untrained_marian, tmp_path / "base"))
    with pytest.raises(InvalidInputError, match="diverged"):
        train(tmp_path, base)
    assert not (tmp_path / "out").exists()
