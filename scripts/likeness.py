"""How alike two texts are in meaning, by the sentence encoder all-MiniLM-L6-v2 (Apache-2.0)."""

from collections.abc import Iterable
from pathlib import Path

import numpy as np
import numpy.typing as npt
import onnxruntime
from huggingface_hub import hf_hub_download
from tokenizers import Tokenizer  # type: ignore[import-not-found, import-untyped, unused-ignore]

Vector = npt.NDArray[np.float32]
MODEL = "Xenova/all-MiniLM-L6-v2"
_CACHE = Path(__file__).parent.parent / ".cache" / "likeness.npz"
_MOST_TOKENS, _BATCH = 32, 64


def vectors(texts: Iterable[str]) -> dict[str, Vector]:
    """One of length 1 for each text. They are kept, as the whole dictionary takes minutes."""
    known: dict[str, Vector] = {}
    if _CACHE.exists():
        with np.load(_CACHE) as kept:
            known = dict(zip(str(kept["texts"]).split("\n"), kept["vectors"], strict=True))
    if missing := set(texts) - known.keys():
        known |= _encoded(missing)
        _CACHE.parent.mkdir(exist_ok=True)
        np.savez(_CACHE, texts="\n".join(known), vectors=np.array(list(known.values())))
    return known


def _encoded(texts: set[str]) -> dict[str, Vector]:
    tokenizer = Tokenizer.from_file(hf_hub_download(MODEL, "tokenizer.json"))
    tokenizer.no_padding()
    tokenizer.enable_truncation(_MOST_TOKENS)
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = 1
    model = onnxruntime.InferenceSession(hf_hub_download(MODEL, "onnx/model_quantized.onnx"), options)
    by_length: dict[int, dict[str, list[int]]] = {}  # so that nothing is padded
    for text in sorted(texts):
        tokens = tokenizer.encode(text).ids
        by_length.setdefault(len(tokens), {})[text] = tokens
    found: dict[str, Vector] = {}
    for group in by_length.values():
        for start in range(0, len(group), _BATCH):
            batch = list(group)[start : start + _BATCH]
            ids = np.array([group[text] for text in batch], np.int64)
            given = {"input_ids": ids, "attention_mask": np.ones_like(ids), "token_type_ids": 0 * ids}
            means = model.run(None, given)[0].mean(axis=1)
            found |= zip(batch, means / np.linalg.norm(means, axis=1, keepdims=True), strict=True)
    return found
