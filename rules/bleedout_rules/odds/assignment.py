"""Which healer should go to which patient, if each is to have only one."""

from collections.abc import Mapping
from math import inf

from bleedout_rules.core.forecast import Odds

WORTH_A_HEALER = 1e-9


def best_assignment(odds: Mapping[str, Odds]) -> dict[str, str]:
    """Patient to healer, for the most survivors expected. A healer who adds nothing stays free."""
    gains: dict[tuple[str, str], float] = {}
    for patient, its in odds.items():
        alone = next(choice.survives for choice in its.choices if choice.kind == "alone")
        for choice in its.choices:
            if choice.healer is not None and choice.survives - alone > WORTH_A_HEALER:
                gains[choice.healer, patient] = choice.survives - alone
    return best_pairs(gains)


def best_pairs(gains: Mapping[tuple[str, str], float]) -> dict[str, str]:
    """Patient to healer, given what each healer would add to each patient."""
    healers = list(dict.fromkeys(healer for healer, _ in gains))
    patients = list(dict.fromkeys(patient for _, patient in gains))
    # Each healer also gets a column in which to do nothing.
    idle = [0.0] * len(healers)
    costs = [
        [-gains.get((healer, patient), 0) for patient in patients] + idle for healer in healers
    ]
    rows = _cheapest_matching(costs, len(patients) + len(healers))
    return {
        patient: healers[row]
        for patient, row in zip(patients, rows, strict=False)
        if row is not None and (healers[row], patient) in gains
    }


def _cheapest_matching(costs: list[list[float]], columns: int) -> list[int | None]:
    """The row that takes each column, by the Hungarian method, in rows² × columns steps."""
    row_prices, column_prices = [0.0] * len(costs), [0.0] * columns
    row_in: list[int | None] = [None] * columns
    for newcomer in range(len(costs)):
        # Find the cheapest chain of moves that frees a column, and make them.
        distance = dict.fromkeys(range(columns), inf)
        reached: dict[int, float] = {}
        came_from: dict[int, int | None] = {}
        row: int | None = newcomer
        column, so_far = None, 0.0
        while row is not None:
            for other in distance:
                price = row_prices[row] + column_prices[other]
                through_row = so_far + costs[row][other] - price
                if through_row < distance[other]:
                    distance[other], came_from[other] = through_row, column
            column = min(distance, key=distance.__getitem__)
            so_far = reached[column] = distance.pop(column)
            row = row_in[column]
        row_prices[newcomer] += so_far
        for passed, how_far in reached.items():
            column_prices[passed] -= so_far - how_far
            if (holder := row_in[passed]) is not None:
                row_prices[holder] += so_far - how_far
        while column is not None:
            previous = came_from[column]
            row_in[column] = newcomer if previous is None else row_in[previous]
            column = previous
    return row_in
