"""Clustering: k-means, and Gaussian mixtures by EM."""

from algorithms.clustering.kmeans import lloyd
from algorithms.clustering.mixture import em as em_loop
from algorithms.clustering.starts import kmeans_plus_plus
from explorer.core.topic import Topic, View
from explorer.topics.clustering import choice_of_k, em, kmeans, restarts
from explorer.topics.clustering.setup import (
    COVARIANCE,
    MODEL,
    PLACES,
    RUN,
    SHOW_LABELS,
    SOURCE,
    START,
    K,
)
from explorer.topics.clustering.textbook import gaussian_mixture, k_means

CENTRES = [setting for place in PLACES for setting in place]

TOPIC = Topic(
    [
        View(
            "kmeans",
            "k-means",
            "How does k-means find its clusters?",
            kmeans.kmeans,
            sliders=[kmeans.STEPS],
            controls=[K, START, RUN, SHOW_LABELS],
            hidden=CENTRES,
            played=True,
            code=[k_means, lloyd],
        ),
        View(
            "restarts",
            "Restarts",
            "Does it matter where the centres start?",
            restarts.restarts,
            sliders=[RUN],
            controls=[K, START, SHOW_LABELS],
            outcome=["good_runs"],
            code=[k_means, kmeans_plus_plus],
        ),
        View(
            "em",
            "EM",
            "Can a point belong to two clusters?",
            em.em,
            sliders=[em.STEPS],
            controls=[K, COVARIANCE, START, RUN, SHOW_LABELS],
            hidden=CENTRES,
            played=True,
            code=[gaussian_mixture, em_loop],
        ),
        View(
            "k",
            "Choosing k",
            "How many clusters are there?",
            choice_of_k.choice_of_k,
            sliders=[K],
            controls=[MODEL, COVARIANCE, SHOW_LABELS],
            outcome=["best_k"],
            code=[k_means, gaussian_mixture],
        ),
    ],
    SOURCE,
)
