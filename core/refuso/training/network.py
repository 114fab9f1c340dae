"""Train the context network. This is the only module that needs torch."""

import math
from collections.abc import Callable
from typing import Any

import numpy as np
import torch
from torch.nn import functional

from refuso.model import symbols
from refuso.model.arrays import Array
from refuso.model.network import NEAR, OFFSETS, REACH

_EMBEDDING = 64
_FAR_WIDTH = 16
_NEGATIVES = 384
_COLUMNS = OFFSETS.tolist()
_RATE = 8e-3
_GOLDEN = (math.sqrt(5) - 1) / 2
Tensor = Any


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
    def __init__(self, features: Tensor, width: int, blocks: int, dropout: float) -> None:
        device = features.device
        self.features, self.dropout = features, dropout
        self.own = (0.05 * torch.randn(len(features), _EMBEDDING, device=device)).requires_grad_()
        self.shared = 0.02 * torch.randn(int(features.max()) + 1, _EMBEDDING, device=device)
        self.shared[0] = 0  # Stands for no feature.
        self.shared.requires_grad_()
        self.biases = torch.zeros(len(features), device=device, requires_grad=True)
        inputs = NEAR * _EMBEDDING + (len(OFFSETS) - NEAR) * _FAR_WIDTH
        sizes = [(inputs, width), *[(width, 2 * width), (width, width)] * blocks, (width, _EMBEDDING)]
        self.layers = [torch.nn.Linear(*size, device=device) for size in sizes]

    def embeddings(self) -> Tensor:
        return self.own + functional.embedding_bag(self.features, self.shared, mode="sum", padding_idx=0)

    def expectations(self, table: Tensor, windows: Tensor, training: bool) -> Tensor:
        near = functional.embedding(windows[:, :NEAR], table).flatten(1)
        far = functional.embedding(windows[:, NEAR:], table[:, :_FAR_WIDTH]).flatten(1)
        state = self.layers[0](functional.dropout(torch.cat([near, far], 1), self.dropout, training)).float()
        for up, down in zip(self.layers[1:-1:2], self.layers[2:-1:2], strict=True):
            gate, value = up(functional.rms_norm(state, state.shape[1:])).chunk(2, 1)
            state = state + down(functional.dropout(gate.relu() * value, self.dropout, training))
        return self.layers[-1](functional.rms_norm(state, state.shape[1:]))

    def sampled_loss(self, windows: Tensor, targets: Tensor, negatives: Tensor, offsets: Tensor) -> Tensor:
        """Sampled softmax. `offsets` holds log P(symbol) and log(P(symbol) / its draws as a negative)."""
        table = self.embeddings()
        expectations = self.expectations(table, windows, training=True)
        own = (expectations * functional.embedding(targets, table)).sum(1) + (self.biases + offsets[0])[
            targets
        ]
        rivals = (expectations @ table[negatives].T).float() + (self.biases + offsets[1])[negatives]
        rivals = rivals.masked_fill_(negatives == targets[:, None], -1e4)
        total = torch.logaddexp(rivals.logsumexp(1), own)
        # Holding the total near 1 lets checking skip the sum over all words.
        return (total - own + 0.05 * total.square()).mean()

    def exact_loss(self, windows: Tensor, targets: Tensor, log_unigram: Tensor) -> float:
        """The summed surprise of `targets` in nats, under a softmax over all symbols."""
        with torch.no_grad():
            table = self.embeddings()
            scores = self.expectations(table, windows, training=False) @ table.T + (self.biases + log_unigram)
            return float(functional.cross_entropy(scores, targets, reduction="sum"))

    def export(self) -> dict[str, Array]:
        parts: dict[str, Array] = {}
        matrices = [("embeddings", "", self.embeddings(), self.biases)]
        matrices += [(f"weights{i}", str(i), layer.weight, layer.bias) for i, layer in enumerate(self.layers)]
        for name, suffix, matrix, biases in matrices:
            values = matrix.detach().cpu().numpy()
            scales = np.abs(values).max(axis=1) / 127 + 1e-9
            whole = np.rint(values / scales[:, None]).astype(np.int8)
            parts[name] = np.ascontiguousarray(whole.T if suffix else whole)
            parts[f"scales{suffix}"] = scales.astype(np.float32)
            parts[f"biases{suffix}"] = biases.detach().cpu().numpy()
        return parts


class _Muon:
    """The Muon optimizer: momentum, with each matrix's update made nearly orthogonal."""

    def __init__(self, matrices: list[Tensor], rate: Tensor, decay: float) -> None:
        # All lie on their long side and are padded with zeros, so one batched product serves them all.
        self.matrices, self.rate, self.decay = matrices, rate, decay
        shape = max(min(m.shape) for m in matrices), max(max(m.shape) for m in matrices)
        self.gradients = torch.zeros(len(matrices), *shape, device=rate.device)
        self.momentum = torch.zeros_like(self.gradients)

    @staticmethod
    def _part(padded: Tensor, matrix: Tensor) -> Tensor:
        rows, columns = matrix.shape
        return padded[:rows, :columns] if rows <= columns else padded[:columns, :rows].T

    def step(self) -> None:
        for padded, matrix in zip(self.gradients, self.matrices, strict=True):
            self._part(padded, matrix).copy_(matrix.grad)
            matrix.grad = None
        updates = self.gradients.lerp(self.momentum.lerp_(self.gradients, 0.05), 0.95)
        updates /= updates.norm(dim=(1, 2), keepdim=True) + 1e-12
        updates = updates.bfloat16() if updates.is_cuda else updates
        for _ in range(5):  # Newton-Schulz steps move every singular value towards 1.
            gram = updates @ updates.mT
            updates = updates.baddbmm(
                gram.baddbmm(gram, gram, beta=-4.775, alpha=2.0315), updates, beta=3.4445
            )
        updates = updates.float() * self.rate
        kept = 1 - self.rate * self.decay
        for padded, matrix in zip(updates, self.matrices, strict=True):
            matrix.detach().mul_(kept).sub_(
                self._part(padded, matrix), alpha=0.2 * math.sqrt(max(matrix.shape))
            )


def _recorded(step: Callable[[], None]) -> Callable[[], None]:
    """`step` as a CUDA graph, which spares launching its many small kernels one by one."""
    stream, graph = torch.cuda.Stream(), torch.cuda.CUDAGraph()
    stream.wait_stream(torch.cuda.current_stream())
    with torch.cuda.stream(stream):
        for _ in range(3):  # Compiling must be over before recording starts.
            step()
    with torch.cuda.graph(graph, stream=stream):
        step()
    replay: Callable[[], None] = graph.replay
    return replay


def _windows(stream: Tensor, positions: Tensor, noisy: bool) -> Tensor:
    """With noise, neighbours are hidden, wrong or cut off, as they are in a draft."""
    device = stream.device
    distances = torch.arange(1, REACH + 1, device=device)
    sides = []
    for direction in (-1, 1):
        side = stream[(positions[:, None] + direction * distances).clamp(0, len(stream) - 1)]
        beyond = side == symbols.EDGE
        if noisy:
            draw = torch.rand(side.shape, device=device)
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
    passes: float,
    report: Callable[[str], None],
    width: int = 384,
    blocks: int = 2,
    dropout: float = 0.05,
    decay: float = 0.1,
) -> dict[str, Array]:
    """Learn to predict each word of `stream` from its neighbours, on a GPU if there is one."""
    torch.manual_seed(0)
    on_gpu = torch.cuda.is_available()
    device = "cuda" if on_gpu else "cpu"
    batch = 16_384 if on_gpu else 8192
    tokens = torch.from_numpy(stream.astype(np.int32)).to(device).long()
    model = _Model(torch.tensor(_features(endings, words), device=device), width, blocks, dropout)

    is_word = (tokens >= symbols.FIRST_ENDING) | (tokens == symbols.NAME) | (tokens == symbols.RARE)
    weights = (
        torch.from_numpy(np.repeat(source_weights, np.diff(source_ends, prepend=0))).to(device) * is_word
    )
    unigram = torch.bincount(tokens, weights, len(model.own)).float() + 1e-3
    unigram /= unigram.sum()
    drawn = unigram**0.6 / (unigram**0.6).sum()
    offsets = torch.stack([unigram.log(), unigram.log() - (_NEGATIVES * drawn).log()])
    held_out = (torch.arange(len(tokens), device=device) >> 12) % 1000 == 7
    trial = torch.nonzero(held_out & is_word)[:, 0]
    cumulative = (weights * ~held_out).cumsum(0)
    drawn_cumulative = drawn.double().cumsum(0)
    strata = torch.arange(_NEGATIVES, device=device, dtype=torch.float64)
    # Steps of the golden ratio visit all words about equally often, as a shuffle would.
    draws = torch.arange(batch, device=device, dtype=torch.float64) * _GOLDEN % 1

    def loss(positions: Tensor, negatives: Tensor) -> Tensor:
        with torch.autocast(device, torch.bfloat16, enabled=on_gpu, cache_enabled=False):
            return model.sampled_loss(
                _windows(tokens, positions, noisy=True), tokens[positions], negatives, offsets
            )

    training_loss = torch.compile(loss, dynamic=False) if on_gpu else loss
    rate = torch.zeros((), device=device)
    groups = [
        {"params": [model.own, model.shared], "weight_decay": decay},
        {"params": [model.biases, *(layer.bias for layer in model.layers)], "weight_decay": 0.0},
    ]
    adam = torch.optim.AdamW(groups, rate, betas=(0.9, 0.98), fused=True, capturable=on_gpu)
    muon = _Muon([layer.weight for layer in model.layers], rate, decay)

    def learn() -> None:
        positions = torch.searchsorted(cumulative, draws.add_(batch * _GOLDEN % 1).frac_() * cumulative[-1])
        shares = (strata + torch.rand_like(strata)) / _NEGATIVES
        training_loss(
            positions, torch.searchsorted(drawn_cumulative, shares * drawn_cumulative[-1])
        ).backward()
        adam.step()
        adam.zero_grad()
        muon.step()

    take_step = _recorded(learn) if on_gpu else learn
    steps = math.ceil(passes * int(is_word.sum()) / batch)
    for step in range(1, steps + 1):
        rate.fill_(_RATE * min(step / 60, 1.002 - step / steps))
        take_step()
        if len(trial) and (steps - step) % math.ceil(steps / 5) == 0:
            parts = ((_windows(tokens, part, noisy=False), tokens[part]) for part in trial.split(1024))
            surprise = sum(model.exact_loss(*part, offsets[0]) for part in parts) / len(trial)
            report(f"network: step {step} of {steps}, held-out loss {surprise:.4f}")
    return model.export()
