"""Train the context network. This is the only module that needs torch."""

import math
from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np
import torch
from torch.nn import functional

from refuso.model import symbols
from refuso.model.arrays import Array
from refuso.model.network import NEAR, OFFSETS, REACH

_EMBEDDING = 64
_FAR_WIDTH = 16
_COLUMNS = OFFSETS.tolist()
_RATE = 6e-3
_GOLDEN = (math.sqrt(5) - 1) / 2
Tensor = Any


class Plan(NamedTuple):
    """The `network` table of a recipe."""

    width: int
    passes: float
    decay: float
    batch: int
    negatives: int


def _features(endings: list[str], words: list[str]) -> list[list[int]]:
    """Each symbol's endings and stem. Rare forms learn from their relatives through these."""
    numbers: dict[str, int] = {"": 0}
    rows = [[""] * 5] * symbols.FIRST_ENDING
    for text, is_word in [*((e, False) for e in endings), *((w, True) for w in words)]:
        tails = [f"-{text[-n:]}" if len(text) >= n + 2 * is_word else "" for n in (1, 2, 3, 4)]
        rows.append(
            [*tails, text[:6] if is_word and len(text) > 6 else text[:-1] * (is_word and len(text) > 3)]
        )
    return [[numbers.setdefault(name, len(numbers)) for name in row] for row in rows]


class _Model:
    def __init__(self, features: Tensor, width: int) -> None:
        self.features = features
        self.own = (0.05 * torch.randn(len(features), _EMBEDDING)).requires_grad_()
        self.shared = 0.02 * torch.randn(int(features.max()) + 1, _EMBEDDING)
        self.shared[0] = 0  # Stands for no feature.
        self.shared.requires_grad_()
        self.biases = torch.zeros(len(features), requires_grad=True)
        inputs = NEAR * _EMBEDDING + (len(OFFSETS) - NEAR) * _FAR_WIDTH
        sizes = [(inputs, width), (width, 2 * width), (width, width), (width, _EMBEDDING)]
        self.layers = [torch.nn.Linear(*size) for size in sizes]

    def embeddings(self) -> Tensor:
        return self.own + functional.embedding_bag(self.features, self.shared, mode="sum", padding_idx=0)

    def expectations(self, table: Tensor, windows: Tensor) -> Tensor:
        near = functional.embedding(windows[:, :NEAR], table).flatten(1)
        far = functional.embedding(windows[:, NEAR:], table[:, :_FAR_WIDTH]).flatten(1)
        first, up, down, last = self.layers
        state = first(torch.cat([near, far], 1))
        gate, value = up(functional.rms_norm(state, state.shape[1:])).chunk(2, 1)
        state = state + down(gate.relu() * value)
        return last(functional.rms_norm(state, state.shape[1:]))

    def sampled_loss(self, windows: Tensor, targets: Tensor, negatives: Tensor, offsets: Tensor) -> Tensor:
        """Sampled softmax. `offsets` holds log P(symbol) and log(P(symbol) / its draws as a negative)."""
        table = self.embeddings()
        expectations = self.expectations(table, windows)
        own = (expectations * functional.embedding(targets, table)).sum(1)
        own = own + (self.biases + offsets[0]).index_select(0, targets)
        rivals = functional.linear(expectations, table[negatives], (self.biases + offsets[1])[negatives])
        rivals = rivals.masked_fill_(negatives == targets[:, None], -1e4)
        total = torch.logaddexp(rivals.logsumexp(1), own)
        # Holding the total near 1 lets checking skip the sum over all words.
        return (total - own + 0.05 * total.square()).mean()

    def exact_loss(self, windows: Tensor, targets: Tensor, log_unigram: Tensor) -> float:
        """The summed surprise of `targets` in nats, under a softmax over all symbols."""
        with torch.no_grad():
            table = self.embeddings()
            scores = self.expectations(table, windows) @ table.T + (self.biases + log_unigram)
            return float(functional.cross_entropy(scores, targets, reduction="sum"))

    def export(self) -> dict[str, Array]:
        parts: dict[str, Array] = {}
        matrices = [("embeddings", "", self.embeddings(), self.biases)]
        matrices += [(f"weights{i}", str(i), layer.weight, layer.bias) for i, layer in enumerate(self.layers)]
        for name, suffix, matrix, biases in matrices:
            values = matrix.detach().numpy()
            scales = np.abs(values).max(axis=1) / 127 + 1e-9
            whole = np.rint(values / scales[:, None]).astype(np.int8)
            parts[name] = np.ascontiguousarray(whole.T if suffix else whole)
            parts[f"scales{suffix}"] = scales.astype(np.float32)
            parts[f"biases{suffix}"] = biases.detach().numpy()
        return parts


class _Muon:
    """The Muon optimizer: momentum, with each matrix's update made nearly orthogonal."""

    def __init__(self, matrices: list[Tensor]) -> None:
        # All lie on their long side and are padded with zeros, so one batched product serves them all.
        self.matrices = matrices
        shape = max(min(m.shape) for m in matrices), max(max(m.shape) for m in matrices)
        self.gradients = torch.zeros(len(matrices), *shape)
        self.momentum = torch.zeros_like(self.gradients)

    @staticmethod
    def _part(padded: Tensor, matrix: Tensor) -> Tensor:
        rows, columns = matrix.shape
        return padded[:rows, :columns] if rows <= columns else padded[:columns, :rows].T

    def step(self, rate: float, decay: float) -> None:
        for padded, matrix in zip(self.gradients, self.matrices, strict=True):
            self._part(padded, matrix).copy_(matrix.grad)
            matrix.grad = None
        updates = self.gradients.lerp(self.momentum.lerp_(self.gradients, 0.05), 0.95)
        updates /= updates.norm(dim=(1, 2), keepdim=True) + 1e-12
        for _ in range(5):  # Newton-Schulz steps move every singular value towards 1.
            gram = updates @ updates.mT
            updates = updates.baddbmm(
                gram.baddbmm(gram, gram, beta=-4.775, alpha=2.0315), updates, beta=3.4445
            )
        updates = updates * rate
        kept = 1 - rate * decay
        for padded, matrix in zip(updates, self.matrices, strict=True):
            matrix.detach().mul_(kept).sub_(
                self._part(padded, matrix), alpha=0.2 * math.sqrt(max(matrix.shape))
            )


def _windows(stream: Tensor, positions: Tensor, noisy: bool) -> Tensor:
    """With noise, neighbours are hidden, wrong or cut off, as they are in a draft."""
    distances = torch.arange(1, REACH + 1)
    sides = []
    for direction in (-1, 1):
        side = stream[(positions[:, None] + direction * distances).clamp(0, len(stream) - 1)]
        beyond = side == symbols.EDGE
        if noisy:
            draw = torch.rand(side.shape)
            beyond = beyond | (draw > 0.99)
            side = torch.where(draw < 0.045, symbols.HIDDEN, side)
            side = torch.where(draw < 0.005, stream[positions.roll(1)][:, None], side)
        sides.append(side.masked_fill(beyond.cumsum(1) > 0, symbols.EDGE))
    return torch.stack([sides[offset > 0][:, abs(offset) - 1] for offset in _COLUMNS], 1)


def train_network(
    stream: Array,
    source_ends: Array,
    source_weights: Array,
    endings: list[str],
    words: list[str],
    plan: Plan,
    report: Callable[[str], None],
) -> dict[str, Array]:
    """Learn to predict each word of `stream` from its neighbours."""
    torch.set_float32_matmul_precision("medium")
    torch.manual_seed(0)
    tokens = torch.tensor(stream.astype(np.int64))
    model = _Model(torch.tensor(_features(endings, words)), plan.width)

    is_word = (tokens >= symbols.FIRST_ENDING) | (tokens == symbols.NAME) | (tokens == symbols.RARE)
    weights = torch.tensor(np.repeat(source_weights, np.diff(source_ends, prepend=0))) * is_word
    unigram = torch.bincount(tokens, weights, len(model.own)).float() + 1e-3
    unigram /= unigram.sum()
    drawn = unigram**0.6 / (unigram**0.6).sum()
    offsets = torch.stack([unigram.log(), unigram.log() - (plan.negatives * drawn).log()])
    held_out = (torch.arange(len(tokens)) >> 12) % 1000 == 7
    trial = torch.nonzero(held_out & is_word)[:, 0]
    cumulative = (weights * ~held_out).cumsum(0)
    drawn_cumulative = drawn.double().cumsum(0)
    strata = torch.arange(plan.negatives, dtype=torch.float64)
    # Steps of the golden ratio visit all words about equally often, as a shuffle would.
    draws = torch.arange(plan.batch, dtype=torch.float64) * _GOLDEN % 1

    groups = [
        {"params": [model.own, model.shared], "weight_decay": plan.decay},
        {"params": [model.biases, *(layer.bias for layer in model.layers)], "weight_decay": 0.0},
    ]
    adam = torch.optim.AdamW(groups, betas=(0.9, 0.98), fused=True)
    muon = _Muon([layer.weight for layer in model.layers])
    steps = math.ceil(plan.passes * int(is_word.sum()) / plan.batch)
    for step in range(1, steps + 1):
        positions = torch.searchsorted(cumulative, draws * cumulative[-1])
        draws.add_(plan.batch * _GOLDEN % 1).frac_()
        shares = (strata + torch.rand_like(strata)) / plan.negatives
        negatives = torch.searchsorted(drawn_cumulative, shares * drawn_cumulative[-1])
        windows = _windows(tokens, positions, noisy=True)
        model.sampled_loss(windows, tokens[positions], negatives, offsets).backward()
        rate = _RATE * min(step / 60, 1.002 - step / steps)
        for group in adam.param_groups:
            group["lr"] = rate
        adam.step()
        adam.zero_grad()
        muon.step(rate, plan.decay)
        if len(trial) and (steps - step) % math.ceil(steps / 5) == 0:
            parts = ((_windows(tokens, part, noisy=False), tokens[part]) for part in trial.split(1024))
            surprise = sum(model.exact_loss(*part, offsets[0]) for part in parts) / len(trial)
            report(f"network: step {step} of {steps}, held-out loss {surprise:.4f}")
    return model.export()
