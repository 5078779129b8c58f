"""QR factorisation and triangular systems, on `numpy.linalg`."""

import numpy as np

from algorithms.types import Floats, Ints

BLOCK = 48
PIVOT_SLACK = 100


def column_norms(A: Floats) -> Floats:
    """The Euclidean norm of each column."""
    return np.asarray(np.sqrt((A * A).sum(axis=0)))


def qr_r(A: Floats) -> Floats:
    """The R of A = QR."""
    return np.asarray(np.linalg.qr(A, mode="r"))


def solve_triangular(T: Floats, b: Floats, *, transposed: bool = False) -> Floats:
    """Solve Tx = b, or Tᵀx = b, for an upper triangular T."""
    if b.size == 0:
        return b
    try:
        # Tᵀ is upper triangular too, with its rows and columns reversed.
        x = (
            _back_substitute(T.T[::-1, ::-1], b[::-1])[::-1]
            if transposed
            else _back_substitute(T, b)
        )
    except np.linalg.LinAlgError:
        raise FloatingPointError from None
    if np.count_nonzero(np.isfinite(x)) < x.size:
        raise FloatingPointError
    return x


def _back_substitute(T: Floats, b: Floats) -> Floats:
    """`solve` does not pivot on a triangular T. Splitting T in half avoids its cubic cost."""
    if len(T) <= BLOCK:
        return np.asarray(np.linalg.solve(T, b), dtype=np.float64)
    half = len(T) // 2
    last = _back_substitute(T[half:, half:], b[half:])
    return np.concatenate(
        [_back_substitute(T[:half, :half], b[:half] - T[:half, half:] @ last), last]
    )


def pivoted_qr(A: Floats) -> tuple[Floats, Floats, Ints]:
    """Square Q and triangular T with A[:, order] = Q[:, :D] @ T, for a tall A of D columns.

    Taking the largest rows and columns first keeps the small ones accurate.
    """
    height, width = A.shape
    if width == 0:
        return np.eye(height), np.empty((0, 0)), np.empty(0, dtype=np.intp)
    sizes = np.abs(A)
    row_sizes, column_sizes = sizes.max(axis=1), sizes.max(axis=0)
    rows, order = (-row_sizes).argsort(kind="stable"), (-column_sizes).argsort(kind="stable")
    row_sizes, column_sizes = row_sizes[rows[:width]], column_sizes[order]
    # Sorting by size is enough if each pivot stays near the size of its row and of its column.
    threshold = np.maximum(row_sizes, column_sizes) / PIVOT_SLACK
    if (threshold <= np.minimum(row_sizes, column_sizes)).all():
        Q, T = _qr(A, rows, order)
        if (threshold <= np.abs(T.diagonal())).all():
            return Q, T, order
    rows, order = _pivots(A)
    return *_qr(A, rows, order), order


def _qr(A: Floats, rows: Ints, columns: Ints) -> tuple[Floats, Floats]:
    Q, T = np.linalg.qr(A.take(rows, axis=0).take(columns, axis=1), mode="complete")
    return Q.take(rows.argsort(), axis=0), T[: len(columns)]


def _pivots(A: Floats) -> tuple[Ints, Ints]:
    """The order in which elimination takes rows and columns, by the largest entry that is left."""
    height, width = A.shape
    remaining, rows, columns = A.copy(), [], []
    for _ in range(width):
        i, j = divmod(int(np.abs(remaining).argmax()), width)
        if remaining[i, j] == 0:
            break
        rows.append(i)
        columns.append(j)
        remaining -= remaining[:, j, None] / remaining[i, j] * remaining[i]
        remaining[:, j] = 0
    return _complete_permutation(rows, height), _complete_permutation(columns, width)


def _complete_permutation(first: list[int], count: int) -> Ints:
    return np.array(first + sorted(set(range(count)).difference(first)))
