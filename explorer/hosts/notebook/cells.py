"""A cell that is run again closes the widgets of its last run. Jupyter would keep them for good."""

from functools import cache
from typing import Any


class Cells:
    def __init__(self, shell: Any) -> None:
        self.running: list[Any] = []  # the widgets that the present cell has made
        self._made: dict[str, list[Any]] = {}  # by the cell's id
        shell.events.register("pre_run_cell", self._before)
        shell.events.register("post_run_cell", self._after)

    def _before(self, info: Any) -> None:
        self.running = []
        for widget in self._made.pop(info.cell_id, ()):
            widget.close()

    def _after(self, result: Any) -> None:
        if self.running and result and result.info.cell_id:
            self._made[result.info.cell_id] = self.running
        self.running = []


@cache
def cells_of(shell: Any) -> Cells:
    return Cells(shell)
