"""Whisper's network, run by CTranslate2, and the one-off conversion of its published files."""

import io
import json
import os
import shutil
from contextlib import ExitStack
from pathlib import Path
from typing import Any, BinaryIO

import ctranslate2
import numpy as np

from ghost_voice.audio.chunks import RATE, Samples
from ghost_voice.hearing.recognize.whisper_layers import first_layers
from ghost_voice.problem import DamagedModel

FRAME = RATE // 50  # samples for each of the encoder's states
END, START = "<|endoftext|>", ["<|startoftranscript|>", "<|notimestamps|>"]
_HOP, _WINDOW = RATE // 100, np.hanning(401)[:-1].astype(np.float32)
_SHORTEST, _LONGEST = 3 * RATE, 30 * RATE  # padded to 2 s, it gets a quarter more words wrong
_SILENCE_STEP = 12
_EARLY_LAYERS, _EARLY_PADDING = (
    3,
    RATE // 5,
)  # of the encoder's six. With no decoding to follow, little will do.
HEAD_SIZE = 64
_SETTINGS, _SILENCE = "preprocessor_config.json", "silence.npy"


class WhisperModel:
    def __init__(self, folder: Path) -> None:
        self.folder = folder
        try:
            self._network = _load(folder)  # which finds any damage, before the file is cut
            self._early = _load(folder, _EARLY_LAYERS)
            self._silence = np.load(folder / _SILENCE)
            self.tokens: list[str] = json.loads((folder / "vocabulary.json").read_bytes())
            self._filters = np.array(json.loads((folder / _SETTINGS).read_bytes())["mel_filters"], np.float32)
        except (OSError, RuntimeError, ValueError, KeyError, EOFError, MemoryError):
            raise DamagedModel(
                f"The Whisper model in {folder} is missing or damaged. "
                "Unset GHOST_VOICE_WHISPER, and it will be fetched."
            ) from None

    def encode(self, samples: Samples) -> Samples:
        """A state for each `FRAME`, with the sound padded to a few seconds and not to Whisper's usual 30."""
        return self._states(self._network, samples, max(_SHORTEST, len(samples) + RATE) // FRAME * FRAME)

    def encode_halfway(self, samples: Samples) -> Samples:
        """These states tell more of the sounds themselves, and less of the words."""
        step = 4 * FRAME  # so that there are few lengths
        return self._states(self._early, samples, (len(samples) + _EARLY_PADDING) // step * step)

    def _states(self, network: Any, samples: Samples, length: int) -> Samples:
        length = min(length, _LONGEST)
        sound = np.concatenate([samples, np.zeros(length, np.float32)])[:length]
        padded = np.pad(sound, len(_WINDOW) // 2, mode="reflect")
        frames = np.lib.stride_tricks.sliding_window_view(padded, len(_WINDOW))[::_HOP][: length // _HOP]
        mel = np.log10(np.maximum(self._filters @ (np.abs(np.fft.rfft(frames * _WINDOW)) ** 2).T, 1e-10))
        scaled = (np.maximum(mel, mel.max() - 8) + 4) / 4
        states: Samples = np.array(network.encode(_stored(scaled)))[0]
        return states

    def silence_after(self, states: int) -> Samples:
        """Without the rest of its 30 seconds, it says everything over and over. A sample is enough."""
        rest: Samples = self._silence[states::_SILENCE_STEP]
        return rest

    def decode(self, states: Samples, most: int) -> tuple[list[int], Samples]:
        """The likeliest next token, up to `most` times, and at each step every token's logit."""
        (result,) = self._network.generate(
            _stored(np.concatenate([states, self.silence_after(len(states))])),
            [START],
            beam_size=1,
            max_length=2 * most,  # it keeps half for a prompt
            return_logits_vocab=True,
            suppress_blank=False,
            suppress_tokens=[],
        )
        return result.sequences_ids[0], np.array([np.asarray(step).ravel() for step in result.logits[0]])


def convert(published: Path, folder: Path) -> None:
    """Write the int8 model that `WhisperModel` reads, from the publisher's files."""
    from ctranslate2.specs import WhisperSpec
    from safetensors.numpy import load_file

    weights = {
        name.removeprefix("model."): value
        for name, value in load_file(published / "model.safetensors").items()
    }
    embeddings = weights["decoder.embed_tokens.weight"]
    layers = sum(name.startswith("encoder") and name.endswith("fc1.bias") for name in weights)
    spec = WhisperSpec(*(layers, embeddings.shape[1] // HEAD_SIZE) * 2)

    def dense(part: Any, *names: str) -> None:
        matrices = [weights[f"{name}.weight"] for name in names]
        no_bias = np.zeros(len(matrices[0]), np.float32)  # as for the keys
        part.weight = np.concatenate(matrices)
        part.bias = np.concatenate([weights.get(f"{name}.bias", no_bias) for name in names])

    def norm(part: Any, name: str) -> None:
        part.gamma, part.beta = weights[f"{name}.weight"], weights[f"{name}.bias"]

    def attention(part: Any, name: str, *groups: str) -> None:
        for linear, group in zip(part.linear, (*groups, "out"), strict=True):
            dense(linear, *(f"{name}.{each}_proj" for each in group.split()))
        norm(part.layer_norm, f"{name}_layer_norm")

    for side, stack in (("encoder", spec.encoder), ("decoder", spec.decoder)):
        stack.position_encodings.encodings = weights[f"{side}.embed_positions.weight"]
        norm(stack.layer_norm, f"{side}.layer_norm")
        for number, layer in enumerate(stack.layer):
            at = f"{side}.layers.{number}"
            attention(layer.self_attention, f"{at}.self_attn", "q k v")
            if side == "decoder":
                attention(layer.attention, f"{at}.encoder_attn", "q", "k v")
            dense(layer.ffn.linear_0, f"{at}.fc1")
            dense(layer.ffn.linear_1, f"{at}.fc2")
            norm(layer.ffn.layer_norm, f"{at}.final_layer_norm")
    dense(spec.encoder.conv1, "encoder.conv1")
    dense(spec.encoder.conv2, "encoder.conv2")
    spec.decoder.embeddings.weight = spec.decoder.projection.weight = embeddings
    tokenizer = json.loads((published / "tokenizer.json").read_bytes())
    tokens = {number: token for token, number in tokenizer["model"]["vocab"].items()}
    tokens |= {each["id"]: each["content"] for each in tokenizer["added_tokens"]}
    spec.register_vocabulary([tokens.get(number, f"<|{number}|>") for number in range(len(embeddings))])
    spec.config.suppress_ids = spec.config.suppress_ids_begin = spec.config.lang_ids = []
    spec.validate()
    spec.optimize("int8")
    folder.mkdir()
    spec.save(str(folder))
    shutil.copyfile(published / _SETTINGS, folder / _SETTINGS)
    silence = np.full((spec.encoder.conv1.weight.shape[1], _LONGEST // _HOP), -1.5)  # as `encode` scales it
    np.save(folder / _SILENCE, np.array(_load(folder).encode(_stored(silence)))[0])


def _load(folder: Path, layers: int | None = None) -> Any:
    # CTranslate2's maths library keeps half a megabyte for each length of sound that it has met.
    os.environ.setdefault("ONEDNN_PRIMITIVE_CACHE_CAPACITY", "16")
    # Given open files, it never meets a path that Windows would spell differently.
    with ExitStack() as opened:
        names = ("model.bin", "config.json", "vocabulary.json")
        files: dict[str, BinaryIO] = {
            name: opened.enter_context((folder / name).open("rb")) for name in names
        }
        if layers:
            files["model.bin"] = first_layers(files["model.bin"], layers)
            files["vocabulary.json"] = io.BytesIO(json.dumps([END]).encode())
        return ctranslate2.models.Whisper("whisper", files=files, compute_type="int8", intra_threads=1)


def _stored(values: Any) -> Any:
    return ctranslate2.StorageView.from_array(np.ascontiguousarray(values[None], np.float32))
