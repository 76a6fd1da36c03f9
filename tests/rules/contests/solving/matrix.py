"""Zero-sum matrix games, by the simplex method."""

import numpy as np

EPSILON = 1e-9


def solve(payoffs):
    """The value to the row player, and a best mix of rows. Payoffs are from -1 to 1."""
    rows, columns = np.shape(payoffs)
    table = np.zeros((rows + 1, columns + rows + 1))
    table[:rows, :columns] = np.asarray(payoffs) + 2
    table[:rows, columns:-1] = np.eye(rows)
    # Unequal by a hair, so that ties cannot make the pivots cycle.
    table[:rows, -1] = 1 + 1e-8 * np.sqrt(np.arange(rows))
    table[-1, :columns] = -1
    while table[-1, column := table[-1, :-1].argmin()] < -EPSILON:
        usable = np.flatnonzero(table[:-1, column] > EPSILON)
        row = usable[(table[usable, -1] / table[usable, column]).argmin()]
        pivot = table[row] / table[row, column]
        table -= np.outer(table[:, column], pivot)
        table[row] = pivot
    weights = table[-1, columns:-1].clip(0)
    return 1 / weights.sum() - 2, weights / weights.sum()
