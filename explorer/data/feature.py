"""A column as a model takes it."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Feature:
    name: str
    levels: tuple[str, ...] = ()  # a category's values, in the order of their codes

    @property
    def inputs(self) -> int:
        """How many columns it becomes: a category has an indicator for each value but the first."""
        return len(self.levels) - 1 if self.levels else 1
