"""A transformers model to CTranslate2 int8: `python -m ... SOURCE FOLDER` prints the cause of a failure."""

import os
import shutil
import sys
from itertools import permutations
from pathlib import Path
from typing import Any

from ctranslate2.converters import TransformersConverter
from transformers import AutoConfig, AutoTokenizer

from signloom.shared.core.checksums import LIST_NAME, changed_files, list_checksums
from signloom.shared.languages import codes, languages
from signloom.text2text.models import manifest
from signloom.text2text.models.manifest import Manifest

_T5_POSITIONS = 512
# Multilingual Marian models name their targets in ISO 639-1 or 639-3.
_THREE_LETTERS = {"de": "deu", "el": "ell", "en": "eng", "fr": "fra", "it": "ita", "nl": "nld"}


def convert(source: str, folder: Path) -> None:
    if changed := changed_files(Path(source), Path(source).glob("*")):  # from `signloom train text2text`
        raise ValueError(f"{changed[0]} has changed since training. If you did that, delete {LIST_NAME}.")
    config, tokenizer = load_description(source)
    TransformersConverter(source).convert(str(folder), quantization="int8", force=True)
    save_tokenizer(tokenizer, folder)
    describe(source, config, tokenizer).write(folder)
    list_checksums(folder, folder.iterdir())


def load_description(source: str) -> tuple[Any, Any]:
    config = AutoConfig.from_pretrained(source)
    if config.model_type not in ("marian", "t5", "mt5"):
        raise ValueError(f"it is a {config.model_type} model, not Marian, T5 or mT5.")
    tokenizer = AutoTokenizer.from_pretrained(source)
    if getattr(tokenizer, "separate_vocabs", False):
        raise ValueError("CTranslate2 cannot convert a Marian model with separate vocabularies.")
    if len(tokenizer) - len(tokenizer.all_special_tokens) < len("abcdefghijklmnopqrstuvwxyz"):
        raise ValueError("its tokenizer files are missing.")  # transformers makes up an empty one
    return config, tokenizer


def save_tokenizer(tokenizer: Any, folder: Path) -> None:
    """The files that `Pieces` reads."""
    if hasattr(tokenizer, "spm_files"):
        for path, name in zip(tokenizer.spm_files, ("source.spm", "target.spm"), strict=True):
            shutil.copyfile(path, folder / name)
    else:
        tokenizer.backend_tokenizer.save(str(folder / "tokenizer.json"))


def describe(source: str, config: Any, tokenizer: Any) -> Manifest:
    if (Path(source) / manifest.FILE).is_file():  # written by `signloom train text2text`
        return Manifest.read(Path(source))
    pairs = list(permutations(codes("spoken"), 2))
    if config.model_type == "marian":
        found = {pair: _marian_tag(tokenizer, *pair) for pair in pairs}
        return Manifest("marian", config.max_position_embeddings, _known(found), gender_tags=False)
    tasks = getattr(config, "task_specific_params", None) or {}
    if any(task.startswith("translation_") for task in tasks):
        found = {pair: tasks.get("translation_{}_to_{}".format(*pair), {}).get("prefix") for pair in pairs}
    else:
        found = {pair: t5_instruction(*pair) for pair in pairs}
    return Manifest("t5", _T5_POSITIONS, _known(found), gender_tags=False)


def t5_instruction(source: str, target: str) -> str:
    return f"translate {languages()[source].name} to {languages()[target].name}:"


def _marian_tag(tokenizer: Any, source: str, target: str) -> str | None:
    """The tag that asks for `target`; empty where none is needed, None for a pair it does not know."""
    for declared, wanted in ((tokenizer.source_lang, source), (tokenizer.target_lang, target)):
        # Anything else that it declares may be a family of languages, such as grk.
        if declared not in (wanted, _THREE_LETTERS.get(wanted, wanted)) and (
            declared in _THREE_LETTERS or declared in _THREE_LETTERS.values()
        ):
            return None
    if not (tags := tokenizer.supported_language_codes):
        return ""
    return next(
        (tag for code in (target, _THREE_LETTERS.get(target)) if (tag := f">>{code}<<") in tags), None
    )


def _known(found: dict[tuple[str, str], str | None]) -> dict[str, str]:
    return {"-".join(pair): text.strip() for pair, text in found.items() if text is not None}


if __name__ == "__main__":
    # Else transformers asks the hub to convert older weights, and keeps this process waiting for it.
    os.environ["DISABLE_SAFETENSORS_CONVERSION"] = "1"
    try:
        convert(sys.argv[1], Path(sys.argv[2]))
    except Exception as error:  # whatever transformers or the converter raises becomes the caller's line
        print(" ".join(str(error).split())[:400] or type(error).__name__)
        sys.exit(1)
