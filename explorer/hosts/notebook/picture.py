"""What Python can read from a picture, and set. Each reading is of the picture as it is now."""

from copy import deepcopy
from typing import Any

import pandas as pd

from algorithms.checks import CannotFit
from algorithms.types import Ints
from explorer.core import links
from explorer.core.checked_model import user_fit
from explorer.core.data_settings import DATA
from explorer.core.incremental import time_budget
from explorer.core.links import QueryParams
from explorer.core.picture import sample_of, scene_of
from explorer.core.scene import Scene
from explorer.core.topic import VIEW
from explorer.data.encoding import Encoding
from explorer.data.sample import Sample
from explorer.hosts.notebook.fitted import page_model
from explorer.hosts.notebook.opening import open_link, split_link
from explorer.hosts.notebook.own_data import OwnData
from explorer.session.session import Session
from explorer.topics import model as model_page
from explorer.topics.compare import scoring, with_models
from explorer.topics.compare.setup import FOLDS, SOURCE, specs_of


class Picture:
    session: Session
    own_data: OwnData | None = None
    model_topic: model_page.ModelTopic | None = None

    @property
    def link(self) -> str:
        """Such as "svm?kernel=rbf", with the whole drawing. Setting it changes the picture."""
        state = self.session.state
        query = {k: v for k, v in (state.link() | state.unlinked()).items() if k != "present"}
        if self.own_data and state.topic.source:  # without it, a link means the X and y given
            query = {DATA.name: state.settings[DATA]} | query
        return f"{state.page}?{links.query(query)}".removesuffix("?")

    @link.setter
    def link(self, link: str) -> None:
        self.open_page(*split_link(link, self.session.state.pages, self.session.state.page))

    def open_page(self, page: str, query: QueryParams) -> None:
        state = self.session.state
        open_link(
            state, page, self.own_data.applied(state, page, query) if self.own_data else query
        )

    @property
    def points(self) -> tuple[Any, Any]:
        """The training points, X and y, with what was drawn. A user's own data keep their form."""
        sample = self._sample()
        return self._encoding.inputs(sample, sample.rows), self._encoding.training_targets(sample)

    @property
    def test_points(self) -> tuple[Any, Any]:
        """As `points`, for the test error. There are none where it comes from cross-validation."""
        sample, encoding = self._sample(), self._encoding
        return encoding.inputs(sample, sample.test_rows), encoding.targets(sample, sample.y_test)

    @property
    def folds(self) -> Ints:
        """Each training point's fold: on Compare, or where there are no test points."""
        state = self.session.state
        if state.page == with_models.PATH:
            return self._sample().folds(state.settings[FOLDS])
        return self._sample().test_folds.copy()

    @property
    def model(self) -> Any:
        """A copy of the fitted model, whose `predict` takes X as `points` has it."""
        state, own = self.session.state, self.model_topic
        if own and state.page == model_page.PATH:
            fit = user_fit(self._sample(), own.user, own.parameters(state.settings))
            return deepcopy(fit.model)
        scene = self._scene()
        model = page_model(scene, sample_of(state.topic, state.settings), self._encoding)
        if model is None:
            raise CannotFit(scene.warning or "This picture has no fitted model.")
        return model

    @property
    def numbers(self) -> dict[str, float]:
        """Those beside the plot, unrounded: `numbers["test_error"]`."""
        scene = self._scene()
        if scene.warning and not scene.numbers:
            raise CannotFit(scene.warning)
        return {stat.key: float(stat.value) for stat in scene.numbers}

    @property
    def table(self) -> pd.DataFrame:
        """On Compare, a row of errors for each classifier. Elsewhere, the numbers of the curve."""
        state = self.session.state
        if state.page == with_models.PATH:
            return self._comparison()
        scene = self._scene()
        charted = (figure.numbers for figure in (scene.main, scene.side) if figure)
        if not (
            columns := scene.curve().columns if scene.curve else next(filter(None, charted), {})
        ):
            raise CannotFit(scene.warning or "This picture has no curve.")
        return pd.DataFrame({name: pd.Series(list(own)) for name, own in columns.items()})

    def _comparison(self) -> pd.DataFrame:
        state = self.session.state
        settings = state.settings.replace(VIEW, "errors")
        scene = scene_of(state.topic, settings)
        if not scene.curve:
            raise CannotFit(scene.warning)
        table = pd.DataFrame(scene.curve().columns).set_index("Classifier")
        table = table.rename(columns=lambda name: name.partition(" (")[0])
        if scene.warning:
            sample, count = SOURCE.sample(settings), settings[FOLDS]
            failures = [scoring.result_of(sample, s, count).failure for s in specs_of(settings)]
            if any(failures):
                table["Failure"] = failures
        return table.rename(columns={"Error": "CV error"})

    @property
    def _encoding(self) -> Encoding:
        return self.own_data.given if self.own_data else Encoding()

    def _scene(self) -> Scene:
        return scene_of(self.session.state.topic, self.session.state.settings)

    def _sample(self) -> Sample:
        state = self.session.state
        if source := state.topic.source_of(state.settings):
            return source.sample(state.settings)
        with time_budget(0):
            sample = self._scene().sample
        if sample is None:
            raise CannotFit("This picture has no table of points.")
        return sample
