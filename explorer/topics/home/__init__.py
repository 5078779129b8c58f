"""Where to begin."""

from explorer.core.topic import Topic, View
from explorer.topics.home.cards import cards
from explorer.topics.home.vocabulary import WORD, vocabulary

TOPIC = Topic(
    [
        View("pages", "Pages", "Where would you like to begin?", cards),
        View("words", "Words", "What do the words mean?", vocabulary, sliders=[WORD], played=True),
    ]
)
