"""Trains the network that tells voices apart, by naming the speaker of short, roughened crops."""

from collections import defaultdict

import numpy as np
from numpy.typing import NDArray

from benchmarks import room
from ghost_voice.audio.chunks import RATE, Samples, resampled
from ghost_voice.hearing.recognize import voice_print
from training.cache import Cached
from training.material import SOURCES, load
from training.plan import FOLDS, Plan

_SPEEDS = (0.88, 1.0, 1.14)  # each counts as another person
_LEAST_SECONDS, _MOST_SECONDS, _PIECE_SECONDS = 5, 36, 1.5  # of one speaker
_WIDTHS, _OUTPUTS = (voice_print.BANDS, 128, 128, 128, 256), 96
_BATCH, _CROP, _SCALE, _MARGIN = 128, 34, 20, 0.1


def _frames(plan: Plan, fold: int) -> list[NDArray[np.float16]]:
    """For each person, their speech in many rooms, so that no room or noise gives them away."""
    material, rng = load(plan), np.random.default_rng([4, fold])
    by_speaker, people = defaultdict(list), []
    for kind, pool in material.speech.items():
        for each in pool:
            if material.folds[each.speaker] == fold and not kind.startswith("cut"):
                by_speaker[each.speaker].append(each.sound)
    for sounds in by_speaker.values():
        if sum(map(len, sounds)) < _LEAST_SECONDS * RATE:
            continue
        for speed in _SPEEDS:
            whole = np.concatenate(
                [room.at_level(sounds[place]) for place in rng.permutation(len(sounds))[:60]]
            )
            whole = whole[: plan.size(_MOST_SECONDS, 3) * RATE].astype(np.float32)
            whole = resampled(whole, round(RATE * speed), RATE)
            frames = []
            for piece in np.array_split(whole, len(whole) // round(_PIECE_SECONDS * RATE)):
                response = material.rooms[rng.integers(len(material.rooms))][: RATE // 2]
                sound = room.at_level(
                    room.reverberant(piece.astype(float) + 1e-7, response, rng.uniform(-10, 3))
                )
                noise = material.noises[rng.integers(len(material.noises))]
                sound += room.looped(noise, len(sound), rng.uniform(12, 35), rng)
                frames.append(voice_print.frames_of(sound.astype(np.float32)))
            people.append(np.concatenate(frames).astype(np.float16))
    return people


FRAMES = Cached(
    "voice-frames",
    _frames,
    (*SOURCES, "training/voice_prints.py", "ghost_voice/hearing/recognize/voice_print.py"),
)


def _without_fold(plan: Plan, fold: int) -> dict[str, Samples]:
    """The network past the last fold hears everyone."""
    import torch

    torch.manual_seed(0)
    torch.set_num_threads(1)
    people = [person for other in range(FOLDS) if other != fold for person in FRAMES.get(plan, other)]
    shapes = {f"{n}": (span * _WIDTHS[n], _WIDTHS[n + 1]) for n, (span, _) in enumerate(voice_print.LAYERS)}
    shapes["out"] = (2 * _WIDTHS[-1], _OUTPUTS)
    weights = {name: torch.randn(shape) * (2 / shape[0]) ** 0.5 for name, shape in shapes.items()}
    weights |= {f"{name} bias": torch.zeros(shape[1]) for name, shape in shapes.items()}
    centres, rng = torch.randn(len(people), _OUTPUTS) * 0.1, np.random.default_rng(0)
    optimizer = torch.optim.AdamW(
        [each.requires_grad_() for each in (*weights.values(), centres)], weight_decay=0.05
    )
    steps = plan.size(8 * len(people), 2)
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimizer, 2e-3, total_steps=steps + 20, pct_start=0.1)
    # A microphone's colour is a smooth curve across the bands.
    colours = np.cos(np.outer(np.arange(1, 5), np.linspace(0, np.pi, voice_print.BANDS)))
    unit = torch.nn.functional.normalize
    for _ in range(steps):
        who = rng.integers(len(people), size=_BATCH)
        starts = [rng.integers(len(people[each]) - _CROP) for each in who]
        crops = np.array(
            [people[each][at:][:_CROP] for each, at in zip(who, starts, strict=True)], np.float32
        )
        crops += rng.normal(0, (0.8, 0.5, 0.3, 0.3), (_BATCH, 1, 4)) @ colours
        found = voice_print.directions(weights, torch.from_numpy(voice_print.centred(crops)), torch)
        right = torch.nn.functional.one_hot(torch.from_numpy(who), len(people))
        likeness = unit(found) @ unit(centres).T - _MARGIN * right
        optimizer.zero_grad()
        torch.nn.functional.cross_entropy(_SCALE * likeness, torch.from_numpy(who)).backward()
        optimizer.step()
        schedule.step()
    return {name: each.detach().numpy() for name, each in weights.items()}


NETWORKS = Cached("voice-print", _without_fold, (), (FRAMES,))
