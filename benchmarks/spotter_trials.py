"""Signing whose signs are known, from which the spotter's confidence is fitted."""

from collections import defaultdict

import numpy as np
from recognition_data import uploaded_clips
from spotter_takes import is_held_out

from signloom.gloss2pose.service import SERVICE
from signloom.gloss2pose.spelling.words import spell
from signloom.shared.contracts.glosses import Gloss, Sentence
from signloom.shared.contracts.signing import GLOSS_TO_POSE, GlossRequest
from signloom.shared.signs.library.installed import library
from signloom.shared.signs.motion.layout import FRAME_MS
from signloom.shared.signs.motion.pose_file import read_motion
from signloom.shared.spoken.folding import lookup_key
from signloom.sign2text.observation import from_motion, observe
from signloom.sign2text.spotting.vocabulary import SignVocabulary
from signloom.sign2text.training.variation import vary


def varied(frames, random, strength):
    """As another signer might make them."""
    places = np.arange(len(frames))
    return vary(frames, places * 0, places / len(frames), random, strength)


def performed(signed, known, speed=1):
    """Our own pose of these signs, and each one's words, start and stop."""
    glosses = [Gloss(gloss=one.gloss, entry=one.sign and one.sign.id) for one in known]
    request = GlossRequest(signed=signed, sentences=[Sentence(glosses=glosses)], speed=speed)
    signing = SERVICE.functions[GLOSS_TO_POSE](request)
    truth = [
        (one.name, timed.start_ms // FRAME_MS, timed.end_ms // FRAME_MS)
        for one, timed in zip(known, signing.timeline, strict=True)
    ]
    return from_motion(read_motion(signing.pose)), truth


def trials(vocabulary, matches, truth):
    """A candidate is right if it means a sign that it overlaps."""
    for match in matches:
        there = {name for name, start, stop in truth if min(stop, match.stop) - max(start, match.start) > 1}
        known = (vocabulary.known[template] for template in match.templates)
        yield match.cues, next((n for n, one in enumerate(known) if there & {one.name, *one.synonyms}), None)


def less(signed, model, absent):
    lexicon = library().lexicon(signed)
    return SignVocabulary(lexicon, model, [sign for sign in lexicon.signs if sign.id not in absent])


def own_sentences(model, random):
    """Read against the whole lexicon, and in LSF also against one that lacks their signs."""
    for signed, count in (("ase", 30), ("fsl", 30), ("bfi", 4)):
        whole = less(signed, model, ())
        # A quarter of the signs are pointing, as in running text.
        points = np.array([one.is_common for one in whole.known])
        chances = np.where(points, 0.25 / points.sum(), 0.75 / (~points).sum())
        sentences = [random.choice(whole.known, 6, p=chances) for _ in range(count)]
        absent = {one.sign.id for sentence in sentences[::2] for one in sentence if one.sign}
        vocabularies = [whole, less(signed, model, absent)] if signed == "fsl" else [whole]
        for sentence in sentences:
            frames, truth = performed(signed, sentence, random.uniform(0.7, 1.7))
            for vocabulary in vocabularies:
                yield from trials(vocabulary, vocabulary.spotter.spot(frames).matches, truth)


def spelled_words(model, random):
    """They hold no sign, though a letter can look like one."""
    for signed in ("ase", "fsl"):
        vocabulary = less(signed, model, ())
        words = [one.gloss for one in vocabulary.known if one.gloss.isalpha() and one.gloss.isascii()]
        for word in random.choice(words, 20):
            frames = from_motion(spell(word, signed, True).motion)
            yield from trials(vocabulary, vocabulary.spotter.spot(frames).matches, [])


def strangers(model, random, count=500):
    """One writer's variant of a held-out ASL word on a simulated signer, against all the other entries."""
    by_word = defaultdict(list)
    for one in less("ase", model, ()).known:
        if one.sign and is_held_out(one.name):
            by_word[one.name].append(one)
    absent = [random.choice(variants) for variants in by_word.values()]
    vocabulary = less("ase", model, {one.sign.id for one in absent})
    usage = np.array([len(by_word[one.name]) for one in absent])
    for number, one in enumerate(random.choice(absent, count, p=usage / usage.sum())):
        frames, truth = performed("ase", [one], random.uniform(0.6, 1.1))
        frames, spotter = varied(frames, random, 1.5), vocabulary.spotter
        yield from trials(
            vocabulary, [spotter.identify(frames)] if number % 5 else spotter.spot(frames).matches, truth
        )


def filmed_clips(model):
    """Real videos of the LSF lexicon's signs, against it and against one that lacks them."""
    clips = uploaded_clips("calibration")
    absent = {sign.id for signs, _ in clips for sign in signs}
    for vocabulary in (less("fsl", model, ()), less("fsl", model, absent)):
        for signs, recording in clips:
            frames, spotter = observe(recording), vocabulary.spotter
            truth = [(lookup_key(sign.entry.gloss), 0, len(frames)) for sign in signs]
            # They are few, and the only real ones, so each counts twice.
            yield from 2 * list(
                trials(vocabulary, [*spotter.spot(frames).matches, spotter.identify(frames)], truth)
            )


def sign_trials(model, random):
    return [
        *own_sentences(model, random),
        *strangers(model, random),
        *filmed_clips(model),
        *spelled_words(model, random),
    ]
