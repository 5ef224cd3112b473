"""Throughput and chrF on NTREX, against transformers' `generate` with the same model and a beam of 4.

Both run on one thread, and are timed in CPU seconds. transformers gets batches sorted by length.
"""

import argparse
import os
import time
from concurrent.futures import ThreadPoolExecutor

os.environ["OMP_NUM_THREADS"] = "1"

import sacrebleu
from measuring import EVAL_DATA

from signloom.shared.contracts.text import TextToTextRequest
from signloom.text2text.models.engine import BEAM
from signloom.text2text.models.manifest import Manifest
from signloom.text2text.models.store import converted
from signloom.text2text.service import text_to_text


def with_transformers(arguments, batch_size):
    import torch
    from transformers import AutoModelForSeq2SeqLM, AutoTokenizer

    tokenizer = AutoTokenizer.from_pretrained(arguments.model)
    model = AutoModelForSeq2SeqLM.from_pretrained(arguments.model).eval()
    instruction = Manifest.read(converted(arguments.model)).instructions[f"en-{arguments.target}"]

    @torch.inference_mode()
    def translate(lines):
        ordered, outputs = sorted(lines, key=lambda line: len(tokenizer.tokenize(line))), {}
        for start in range(0, len(ordered), batch_size):
            batch = ordered[start : start + batch_size]
            inputs = tokenizer([f"{instruction} {line}" for line in batch], padding=True, return_tensors="pt")
            written = model.generate(**inputs, num_beams=BEAM, max_new_tokens=256, early_stopping=True)
            outputs.update(zip(batch, tokenizer.batch_decode(written, skip_special_tokens=True), strict=True))
        return [outputs[line] for line in lines]

    return translate


def with_signloom(arguments, clients):
    def one(text):
        return text_to_text(TextToTextRequest(text=text, source="en", target=arguments.target)).text

    def translate(lines):
        if not clients:
            return one("\n\n".join(lines)).split("\n\n")
        with ThreadPoolExecutor(clients) as threads:
            return list(threads.map(one, lines))

    return translate


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--model", default="google-t5/t5-small")
    parser.add_argument("--target", default="fr")
    parser.add_argument("--every", type=int, default=5, help="take every Nth of the 1,000 lines")
    parser.add_argument("--batches", type=int, nargs="*", default=[16], help="transformers' batch sizes")
    parser.add_argument("--clients", type=int, nargs="*", default=[0], help="0: all lines in one request")
    arguments = parser.parse_args()
    os.environ["SIGNLOOM_TEXT2TEXT_MODELS"] = f'{{"en-{arguments.target}": "{arguments.model}"}}'
    os.environ["SIGNLOOM_MAX_TEXT_CHARACTERS"] = "1000000"
    sources, references = (
        (EVAL_DATA / "text" / f"ntrex.{code}.txt").read_text("utf-8").splitlines()[:: arguments.every]
        for code in ("en", arguments.target)
    )
    systems = {
        f"transformers, batches of {size}": with_transformers(arguments, size) for size in arguments.batches
    }
    for clients in arguments.clients:
        name = f"{clients} clients, a line a request" if clients else "one request"
        systems[f"Signloom, {name}"] = with_signloom(arguments, clients)
    print(f"{len(sources)} lines\n\n| System | Lines per CPU second | chrF |\n|---|---|---|")
    for name, translate in systems.items():
        translate(["Good morning."])
        start = time.process_time()
        outputs = translate(sources)
        speed = len(sources) / (time.process_time() - start)
        print(
            f"| {name} | {speed:.2f} | {sacrebleu.corpus_chrf(outputs, [references]).score:.2f} |", flush=True
        )
