"""Small vectors for English words, which lie close where the words belong to one topic."""

import re
from collections import Counter
from functools import cache

import numpy as np
from corpora import kept
from wordnets import synsets, word_senses

from signloom.shared.spoken.morphology import morphology
from signloom.text2gloss.senses.model import VECTOR_SIZE

ENCODER = "sentence-transformers/all-MiniLM-L6-v2"
WORDS = 16_000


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
    import torch  # slow to load, and only needed once
    from transformers import AutoModel, AutoTokenizer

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
    evened = components[:, -VECTOR_SIZE:] / spread[-VECTOR_SIZE:] ** 0.25
    return dict(zip(words, unit(vectors @ evened), strict=True))


def unit(vectors):
    return vectors / np.maximum(np.linalg.norm(vectors, axis=-1, keepdims=True), 1e-9)


@cache
def synset_vector(synset_id, without=""):
    """Of its words and definition. Leaving a word out shows what sets its senses apart."""
    synset, vectors, counts = synsets()[synset_id], word_vectors(), word_counts()
    broader = [synsets()[other].words[0] for other in synset.related("@", "&")[:1]]
    total = np.zeros(VECTOR_SIZE, np.float32)
    for weight, text in ((2, " ".join(synset.words[:4])), (1, " ".join([synset.definition, *broader]))):
        for lemma in lemmas(text):
            if lemma in vectors and lemma != without:
                total += weight * vectors[lemma] / (1 + counts[lemma] / 1500)  # common words say little
    return unit(total)


@cache
def vocabulary(spoken):
    """Each word's WordNet topic, counted from 1, and its vector. Outside English, those of its synsets."""
    found = {}
    for word, senses in word_senses(spoken).items():
        commonest = max(senses, key=senses.get)
        if spoken == "en":
            vector = word_vectors().get(word)
        elif " " not in word and any(name in word_vectors() for name in synsets()[commonest].words):
            vector = unit(sum((count + 1) ** 0.5 * synset_vector(synset) for synset, count in senses.items()))
        else:
            vector = None
        if vector is not None:
            found[word] = synsets()[commonest].topic + 1, vector
    return found
