"""The cleaning steps, in order."""

from dataclasses import replace

import numpy as np

from signloom.gloss2pose.importing.cleaning.quality import assess
from signloom.gloss2pose.importing.cleaning.retargeting import on_canonical_signer
from signloom.gloss2pose.importing.cleaning.segmenting import find_sign
from signloom.gloss2pose.importing.cleaning.signers import Traits, is_left_dominant, observe
from signloom.gloss2pose.importing.source_clip import SourceClip
from signloom.gloss2pose.pacing import DICTIONARY, timing
from signloom.shared.signs.lexicon.pack import CompiledSign
from signloom.shared.signs.motion.fitting import fit
from signloom.shared.signs.motion.layout import FACE, FPS, OPPOSITE
from signloom.shared.signs.motion.recording import Recording, unusable
from signloom.shared.signs.motion.timing import sample
from signloom.shared.signs.motion.tracking import follow

_SEAM_FRAMES = 3  # of approach and of release, kept for the composer to join signs in


def survey(clip: SourceClip, recording: Recording) -> Traits:
    """What this clip shows of its signer."""
    track = follow(recording)
    return observe(track, find_sign(track, clip.sign_start, clip.sign_end))


def clean(clip: SourceClip, recording: Recording, signer: Traits) -> CompiledSign:
    track, neutral_face = follow(recording), signer.face
    if is_left_dominant(signer) if clip.left_dominant is None else clip.left_dominant:
        track = track.mirrored()
        if neutral_face is not None:
            neutral_face = neutral_face[OPPOSITE[FACE] - FACE.start] * (-1, 1, 1)
    segment = find_sign(track, clip.sign_start, clip.sign_end)
    quality, notes = assess(track, segment)
    if clip.redrawn_hand:
        notes += ("dominant hand redrawn from notation",)

    lead = min(_SEAM_FRAMES, segment.start - segment.first)
    tail = min(_SEAM_FRAMES, segment.last - segment.stop)
    frames = slice(segment.start - lead, segment.stop + tail)
    motion = on_canonical_signer(track, segment, frames, neutral_face, clip.redrawn_hand)
    if not np.isfinite(motion).all():
        raise unusable("Its landmarks are damaged.")
    stop = len(motion) - tail
    positions = np.concatenate(
        [np.arange(lead), lead + timing(motion[lead:stop], DICTIONARY), np.arange(stop, len(motion))]
    )
    entry = replace(clip.entry, quality=quality, notes=notes, lead_frames=lead, tail_frames=tail)
    return entry, fit(sample(motion, positions))


def adopt(clip: SourceClip, recording: Recording) -> CompiledSign:
    """An exported sign as it is: cleaning it twice would wear it down."""
    times = recording.times + 1e-4
    lead = int((times < (clip.sign_start or 0)).sum())
    tail = int((times >= (clip.sign_end or np.inf)).sum())
    if not np.isfinite(recording.points).all() or not np.allclose(np.diff(times), 1 / FPS):
        raise unusable("It is not the file that was exported. Empty its 'compiled' cell to have it cleaned.")
    if lead + tail >= len(times):
        raise unusable("It has no frame between its segment_start and segment_end.")
    return replace(clip.entry, lead_frames=lead, tail_frames=tail), recording.points
