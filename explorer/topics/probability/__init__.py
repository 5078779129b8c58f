"""The rules of probability, with no data set."""

from explorer.core.topic import Topic, View
from explorer.topics.probability import cause, diagnosis, joint, next_word
from explorer.topics.probability.textbook import counting_words, two_rules

TOPIC = Topic(
    [
        View(
            "joint",
            "Joint",
            "How often is the bus late?",
            joint.draw,
            sliders=[joint.RAIN],
            controls=[joint.WET, joint.DRY],
            code=[two_rules],
        ),
        View(
            "bayes",
            "Bayes",
            "The test is positive. Are you ill?",
            diagnosis.draw,
            sliders=[diagnosis.PRIOR],
            controls=[diagnosis.SENSITIVITY, diagnosis.SPECIFICITY, diagnosis.TESTS],
            code=[two_rules],
        ),
        View(
            "cause",
            "Cause",
            "Does ice cream cause sunburn?",
            cause.draw,
            sliders=[cause.SUN],
            controls=[cause.SPLIT, *cause.ICE[::-1], *cause.BURN[::-1]],
            code=[two_rules],
        ),
        View(
            "words",
            "Words",
            "Which word comes next?",
            next_word.draw,
            sliders=[next_word.MEMORY],
            controls=[next_word.TEXT, next_word.CONTEXT, next_word.SMOOTHING],
            code=[counting_words],
        ),
    ]
)
