"""A user's own model. The page exists only where `--model` or `show` gives one."""

from collections.abc import Iterable, Mapping
from dataclasses import replace
from typing import Any

from explorer.core.checked_model import AS_GIVEN, Parameters, user_adapter
from explorer.core.data_settings import N
from explorer.core.features import features_view
from explorer.core.fitting import CLASSIFICATION, REGRESSION
from explorer.core.importance import PageModel
from explorer.core.page import Page
from explorer.core.scene import Scene
from explorer.core.settings import Settings
from explorer.core.source import DataSource
from explorer.core.topic import Topic, View
from explorer.core.user_model import UserModel
from explorer.data.sample import Sample
from explorer.topics import listed_page
from explorer.topics.model.scene import model_scene
from explorer.topics.model.sweep import Sweep, sweep_of

PATH = "model"
SOURCES = {
    CLASSIFICATION: DataSource("classes", "moons", 200, one_scale=True, coded=True),
    REGRESSION: DataSource("curves", "sine", 40, coded=True),
}
# The link's parameters that are not a data source's.
RESERVED = {
    "view",
    "ask",
    "pin",
    "shuffles",
    "present",
    "embed",
    "try",
    "lesson",
    "step",
    "beat",
    "return",
    "derive",
}


class ModelTopic:
    def __init__(
        self, user: UserModel, task: str | None, sweep: Mapping[str, Iterable[Any]] | None = None
    ) -> None:
        taken = RESERVED | {s.name for source in SOURCES.values() for s in source.settings}
        self.user = user
        self.sweep: Sweep | None = None if sweep is None else sweep_of(user, sweep, taken)
        first = self.sweep.cases[0] if self.sweep else AS_GIVEN
        self.source = SOURCES[task or user.declared_task() or user.guessed_task(first)]

    def parameters(self, settings: Settings) -> Parameters:
        return self.sweep.cases[settings[self.sweep]] if self.sweep else AS_GIVEN

    def _fit_scene(self, settings: Settings) -> Scene:
        return model_scene(settings, self.source, self.user, self.parameters(settings), self.sweep)

    def _features_model(self, sample: Sample, parameters: Parameters) -> PageModel:
        return PageModel(user_adapter(sample, self.user, parameters), "", name=self.user.name)

    def topic(self) -> Topic:
        controls = [self.sweep] if self.sweep else []
        fit = View(
            "fit",
            "Fit",
            "What has your model learned?",
            self._fit_scene,
            sliders=controls or [N],
            controls=controls,
        )
        features = features_view(self.source, self._features_model, self.parameters, controls)
        return Topic([fit, features], self.source, is_slow=lambda: self.user.is_slow)

    def page(self) -> Page:
        return replace(
            listed_page(PATH), load=self.topic, for_tables=self.source.kind, models=(self.user,)
        )
