"""Signing whose signs are known, from which the spotter's confidence is fitted."""

import numpy as np
from recognition_data import lsf_clips, sentence, sentences, without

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
    for signed, count in (("ase", 60), ("fsl", 40), ("bfi", 15)):
        whole = less(signed, model, ())
        # A quarter of the signs are pointing, as in running text.
        points = np.array([one.is_common for one in whole.known])
        chances = np.where(points, 0.25 / points.sum(), 0.75 / (~points).sum())
        signed_in_turn = [random.choice(whole.known, 6, p=chances) for _ in range(count)]
        absent = {one.sign.id for signs in signed_in_turn[::2] for one in signs if one.sign}
        vocabularies = [whole, less(signed, model, absent)] if signed == "fsl" else [whole]
        for signs in signed_in_turn:
            frames, truth = performed(signed, signs, random.uniform(0.7, 1.7))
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


def strangers(model):
    """Real LSF signs against the ASL lexicon, which holds very few of them."""
    vocabulary = less("ase", model, ())
    for clip in [clip for clip in lsf_clips() if clip.part == "training"][::2]:
        yield from trials(vocabulary, vocabulary.spotter.spot(clip.take.frames).matches, [])


def filmed_clips(model, random):
    """Videos of the LSF lexicon's signs, whole and joined, a third also against one that lacks them."""
    clips = [clip for clip in lsf_clips() if clip.part != "test"]
    whole = less("fsl", model, ())
    for number, group in enumerate(sentences(clips, random)):
        recording, bounds = sentence(group, random, fluent=number % 2)
        frames = observe(recording)
        truth = [(lookup_key(clip.gloss), *bound) for clip, bound in zip(group, bounds, strict=True)]
        for vocabulary in (whole, without(group, model)) if number % 3 == 0 else (whole,):
            yield from trials(vocabulary, vocabulary.spotter.spot(frames).matches, truth)


def sign_trials(model, random):
    return [
        *own_sentences(model, random),
        *strangers(model),
        *filmed_clips(model, random),
        *spelled_words(model, random),
    ]
