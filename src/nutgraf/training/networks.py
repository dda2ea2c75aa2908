"""Fit a `Network` with scikit-learn."""

from typing import Any, Literal

import numpy as np
from numpy.typing import NDArray

from nutgraf.models.network import Network

_LEAST_STEPS = 1500


def fit_network(
    inputs: NDArray[np.float32],
    targets: NDArray[Any],
    hidden: tuple[int, ...],
    loss: Literal["squared_error", "poisson", "log_loss"],
    *,
    weights: NDArray[Any] | None = None,
    start: Network | None = None,
    epochs: int = 6,
    decay: float = 1e-4,
    seed: int = 0,
) -> Network:
    """The network's outputs are a value, a log rate or a logit, by the loss.

    With `start`, that network is tuned gently instead, so that a little data is enough.
    """
    from sklearn.neural_network import MLPClassifier, MLPRegressor

    mean = inputs.mean(axis=0, dtype=np.float64).astype(np.float32)
    standard = inputs - mean
    scale = np.sqrt(np.einsum("ij,ij->j", standard, standard, dtype=np.float64) / len(inputs))
    # An input that never varied gets no say: its weights would stay at their random start.
    factor = np.where(scale > 1e-6, 1 / np.maximum(scale, 0.05), start is not None).astype(np.float32)
    standard *= factor

    batch = int(np.clip(len(inputs) // 200, min(32, len(inputs)), 1024))
    epochs = epochs if start else max(epochs, min(_LEAST_STEPS * batch // len(inputs), 100))
    settings = {"alpha": decay, "batch_size": batch, "random_state": np.random.RandomState(seed)}
    is_binary = loss == "log_loss"
    model = MLPClassifier(hidden, **settings) if is_binary else MLPRegressor(loss, hidden, **settings)
    classes = {"classes": np.unique(targets)} if is_binary else {}
    if start:
        model.partial_fit(standard[:batch], targets[:batch], **classes)  # only to make the layers
        model.coefs_, model.intercepts_ = ([part.copy() for part in parts] for parts in zip(*start.layers, strict=True))
        model.intercepts_[0] += mean @ model.coefs_[0]
        model.coefs_[0] /= factor[:, None]
    for epoch in range(epochs):
        # A falling rate. scikit-learn reads the parameter only when it makes a new optimizer.
        model.learning_rate_init = (3e-4 if start else 3e-3) * 0.03 ** ((epoch / max(epochs - 1, 1)) ** 2)
        vars(model).pop("_optimizer", None)
        model.partial_fit(standard, targets, sample_weight=weights, **classes)

    layers = list(zip(model.coefs_, model.intercepts_, strict=True))
    first = layers[0][0] * factor[:, None]
    layers[0] = first, layers[0][1] - mean @ first
    return Network(tuple((matrix.astype(np.float32), bias.astype(np.float32)) for matrix, bias in layers))
