from typing import NamedTuple


class Figure(NamedTuple):
    what: str
    value: float
    target: float
    unit: str
    detail: str = ""

    def row(self):
        verdict = "met" if self.value <= self.target else "missed"
        figure = f"{self.value:.3g}{self.unit}{f' ({self.detail})' if self.detail else ''}"
        return f"| {self.what} | {figure} | {self.target}{self.unit}: {verdict} |"


def ratio(what, seconds, base, target):
    detail = f"{seconds * 1000:.3g} ms to {base * 1000:.3g} ms"
    return Figure(what, seconds / base, target, "×", detail)
