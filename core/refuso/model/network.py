"""A small network that says how well a word fits between its neighbours.

Weights and activations are whole numbers of 8 bits held in floats. Their sums stay below 2**24, so a matrix
product is exact, and a word's score cannot depend on what else is in the batch.
"""

from collections.abc import Mapping

import numpy as np

from refuso.model.arrays import Array

REACH = 6
OFFSETS = np.array([-2, -1, 1, 2, -6, -5, -4, -3, 3, 4, 5, 6])
"""The columns of a window. The first NEAR use the whole embedding, the others only the start of it."""
NEAR = 4
_LAYERS = 4
_ROWS_AT_ONCE = 256


class Network:
    def __init__(self, parts: Mapping[str, Array]) -> None:
        self._embeddings = parts["embeddings"]
        self._scales = parts["scales"]
        self._biases = parts["biases"]
        self._layers = [
            (parts[f"weights{i}"].astype(np.float32), parts[f"scales{i}"], parts[f"biases{i}"])
            for i in range(_LAYERS)
        ]
        near_inputs = NEAR * self._embeddings.shape[1]
        self._far_width = (len(parts["weights0"]) - near_inputs) // (len(OFFSETS) - NEAR)

    def expectations(self, windows: Array) -> Array:
        """For each window of symbols, a vector that points at the words that belong in its middle."""
        return np.concatenate(
            [self._forward(windows[i : i + _ROWS_AT_ONCE]) for i in range(0, len(windows), _ROWS_AT_ONCE)]
        )

    def fit(self, expectations: Array, symbols: Array) -> Array:
        """log P(symbol | window) - log P(symbol), row by row."""
        products = (expectations * self._embeddings[symbols]).sum(axis=1)
        fits: Array = products * self._scales[symbols] + self._biases[symbols]
        return fits

    def _forward(self, windows: Array) -> Array:
        scales = self._scales[windows][:, :, None]
        near = self._embeddings[windows[:, :NEAR]] * scales[:, :NEAR]
        far = self._embeddings[windows[:, NEAR:], : self._far_width] * scales[:, NEAR:]
        state = self._linear(0, np.hstack([near.reshape(len(windows), -1), far.reshape(len(windows), -1)]))
        gate, value = np.hsplit(self._linear(1, state, normalize=True), 2)
        state += self._linear(2, np.maximum(gate, 0) * value)
        return self._linear(3, state, normalize=True)

    def _linear(self, layer: int, inputs: Array, normalize: bool = False) -> Array:
        weights, scales, biases = self._layers[layer]
        step = np.abs(inputs).max(axis=1, keepdims=True) / 127 + np.float32(1e-9)
        whole = np.rint(inputs / step)
        if normalize:  # To a root mean square of 1.
            step = 1 / np.sqrt(
                np.einsum("ij,ij->i", whole, whole)[:, None] / whole.shape[1] + np.float32(1e-6)
            )
        outputs: Array = whole @ weights
        outputs *= step
        outputs *= scales
        outputs += biases
        return outputs
