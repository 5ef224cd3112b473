"""Small vectors for English words, which lie close where the words belong to one topic."""

import re
from collections import Counter

import numpy as np
import torch
from corpora import kept
from transformers import AutoModel, AutoTokenizer
from wordnets import synsets, word_senses

from signloom.shared.spoken.morphology import morphology

ENCODER = "sentence-transformers/all-MiniLM-L6-v2"
WORDS, SIZE = 16_000, 64


def lemmas(text):
    return [morphology("en").form(word).lemma.lower() for word in re.findall(r"[a-z]+", text.lower())]


@kept
def word_counts():
    """In WordNet's definitions and examples, and in SemCor."""
    texts = (" ".join([synset.definition, *synset.examples]) for synset in synsets().values())
    counts = Counter(lemma for text in texts for lemma in lemmas(text))
    for word, senses in word_senses("en").items():
        counts[word] += sum(senses.values())
    return counts


@kept
def word_vectors():
    """Each word encoded alone, on the principal components of them all, at length 1."""
    known = word_senses("en")
    words = [word for word, _ in word_counts().most_common() if word in known and word.isalpha()][:WORDS]
    tokenizer, encoder = AutoTokenizer.from_pretrained(ENCODER), AutoModel.from_pretrained(ENCODER)
    words.sort(key=lambda word: len(tokenizer.tokenize(word)))
    encoded = []
    for start in range(0, len(words), 256):
        batch = tokenizer(words[start : start + 256], padding=True, return_tensors="pt")
        with torch.inference_mode():
            encoded.append((encoder(**batch).last_hidden_state * batch.attention_mask[..., None]).sum(1))
    vectors = unit(torch.cat(encoded).numpy())
    vectors -= vectors.mean(0)
    spread, components = np.linalg.eigh(vectors.T @ vectors)
    evened = components[:, -SIZE:] / spread[-SIZE:] ** 0.25
    return dict(zip(words, unit(vectors @ evened), strict=True))


def unit(vectors):
    return vectors / np.maximum(np.linalg.norm(vectors, axis=-1, keepdims=True), 1e-9)
