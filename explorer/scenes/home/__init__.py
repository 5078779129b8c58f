"""Where to begin."""

from explorer.scenes.home.cards import cards
from explorer.scenes.home.vocabulary import WORD, vocabulary
from explorer.scenes.topic import Topic, View

TOPIC = Topic(
    [
        View("pages", "Pages", "Where would you like to begin?", cards),
        View("words", "Words", "What do the words mean?", vocabulary, sliders=[WORD], played=True),
    ]
)
