"""The benchmarks' stopwatch still finds the pictures that it times. No speed is asserted."""

from benchmarks.common import NOISES
from benchmarks.pages import main_slider_laps, noise_laps


def test_a_lap_moves_the_noise_even_where_it_starts_at_the_first_value(tab):
    painted, whole = noise_laps(tab.go(f"/svm?noise={NOISES[0]}"), 1)
    assert 0 < painted <= whole
    assert tab.settle().link == f"/svm?noise={NOISES[1]}"


def test_a_lap_moves_a_noise_whose_track_does_not_start_at_zero(tab):
    painted, whole = noise_laps(tab.go("/regularization?view=variance"), 1)
    assert 0 < painted <= whole
    assert tab.settle().link == "/regularization?view=variance&sigma=0.2"


def test_a_lap_moves_the_main_slider(tab):
    painted, whole = main_slider_laps(tab.go("/svm"))
    assert 0 < painted <= whole
    assert tab.settle().link != "/svm"
