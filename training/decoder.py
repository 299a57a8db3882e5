"""Whisper's decoder in torch, with its weights fixed, so that what feeds it can be trained."""

import json
import re
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np

from ghost_voice.hearing.recognize.whisper_layers import opening_of, variables
from ghost_voice.hearing.recognize.whisper_model import END, HEAD_SIZE, START

_TYPES = (np.float32, np.int8, np.int16, np.int32, np.float16)  # as `model.bin` numbers them


class Decoder:
    def __init__(self, folder: Path) -> None:
        import torch

        stored: dict[str, Any] = {}
        with (folder / "model.bin").open("rb") as model:
            opening_of(model)
            for name, shape, kind, size in variables(model):
                if found := re.search(rb"decoder/([\w/]+)", name):
                    stored[found[1].decode()] = np.frombuffer(model.read(size), _TYPES[kind]).reshape(shape)
        # Half-width arithmetic is faster only where the processor has it.
        self.type = torch.bfloat16 if torch.ops.mkldnn._is_mkldnn_bf16_supported() else torch.float32
        self._weights = {
            name: torch.tensor(each / stored.get(f"{name}_scale", np.ones(1))[:, None]).to(self.type)
            for name, each in stored.items()
            if each.ndim
        }
        self._layers = sorted({name.partition("/")[0] for name in stored if re.match(r"layer_\d", name)})
        tokens = json.loads((folder / "vocabulary.json").read_bytes())
        self._numbers: dict[str, int] = {token: number for number, token in enumerate(tokens)}
        self._pieces = cache(self._pieces_of)

    def tokens_of(self, text: str) -> list[int]:
        """From the start of a transcript to its end."""
        words = re.findall(r"'[a-z]+| ?[A-Za-z]+| ?\d+| ?[.,!?-]+", " " + text)
        pieces = [piece for word in words for piece in self._pieces(word.replace(" ", "Ġ"))]
        return [self._numbers[each] for each in (*START, *pieces, END)]

    def _pieces_of(self, word: str) -> list[str]:
        """Tokens are numbered in the order in which they were merged."""
        pieces = list(word)
        while pairs := [
            (self._numbers[pair], place)
            for place in range(len(pieces) - 1)
            if (pair := pieces[place] + pieces[place + 1]) in self._numbers
        ]:
            place = min(pairs)[1]
            pieces[place : place + 2] = [pieces[place] + pieces[place + 1]]
        return pieces

    def embeddings(self, tokens: Any) -> Any:
        """Which also score them, against what `states` gives."""
        return self._weights["embeddings/weight"][tokens]

    def states(self, tokens: Any, heard: Any) -> Any:
        """After each token, for a batch of transcripts and the encoder's states of each."""
        import torch

        functional = torch.nn.functional
        hidden = self.embeddings(tokens) + self._weights["position_encodings/encodings"][: tokens.shape[1]]
        for layer in self._layers:
            own = self._dense(
                f"{layer}/self_attention/linear_0", self._normed(f"{layer}/self_attention/", hidden)
            )
            by_head = (each.unflatten(2, (-1, HEAD_SIZE)).transpose(1, 2) for each in own.chunk(3, 2))
            earlier = functional.scaled_dot_product_attention(*by_head, is_causal=True)
            hidden = hidden + self._dense(
                f"{layer}/self_attention/linear_1", earlier.transpose(1, 2).flatten(2)
            )
            hidden = hidden + self._listening(f"{layer}/attention/", hidden, heard)
            wide = self._dense(f"{layer}/ffn/linear_0", self._normed(f"{layer}/ffn/", hidden))
            hidden = hidden + self._dense(f"{layer}/ffn/linear_1", functional.gelu(wide))
        return self._normed("", hidden)

    def _listening(self, part: str, hidden: Any, heard: Any) -> Any:
        """Tokens are far fewer than states, so the keys' and values' weights are applied on their side."""
        import torch

        keys, values = self._weights[f"{part}linear_1/weight"].unflatten(0, (2, -1, HEAD_SIZE))
        queries = self._dense(f"{part}linear_0", self._normed(part, hidden)).unflatten(2, (-1, HEAD_SIZE))
        queries = torch.einsum("bthd,hdw->bthw", queries / HEAD_SIZE**0.5, keys)
        found = (queries.flatten(1, 2) @ heard.transpose(1, 2)).softmax(-1) @ heard
        found = torch.einsum("bthw,hdw->bthd", found.view(queries.shape), values).flatten(2)
        return self._dense(f"{part}linear_2", found + self._weights[f"{part}linear_1/bias"].view(2, -1)[1])

    def _dense(self, name: str, values: Any) -> Any:
        import torch

        return torch.nn.functional.linear(
            values, self._weights[f"{name}/weight"], self._weights[f"{name}/bias"][0]
        )

    def _normed(self, part: str, values: Any) -> Any:
        import torch

        gamma, beta = (self._weights[f"{part}layer_norm/{each}"][0] for each in ("gamma", "beta"))
        return torch.nn.functional.layer_norm(values, gamma.shape, gamma, beta)
