"""Places values along one side of a figure."""

import math
from dataclasses import dataclass


@dataclass(frozen=True)
class Axis:
    low: float
    high: float
    start: float
    end: float

    def __call__(self, value: float) -> float:
        share = (value - self.low) / (self.high - self.low)
        return round(self.start + share * (self.end - self.start), 1)

    def ticks(self, most: int) -> list[tuple[float, str]]:
        """Round values, as (position, label)."""
        rough = (self.high - self.low) / most
        unit = 10.0 ** math.floor(math.log10(rough))
        step = next(unit * factor for factor in (1, 2, 5, 10) if unit * factor >= rough * 0.999)
        counts = range(math.ceil(self.low / step), math.floor(self.high / step + 1e-9) + 1)
        return [(self(n * step), f"{n * step:.10g}".replace("-", "−")) for n in counts]
