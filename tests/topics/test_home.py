from itertools import groupby

from explorer.topics import HOME, PAGES, WITHOUT_STAGE
from explorer.topics.home.vocabulary import NAMES, penguins
from tests.topics.support import curve, experiment, scene


def test_every_page_has_a_card_with_a_picture_and_a_question():
    cards = scene("home").cards
    assert [card.page for card in cards] == [page for page in PAGES | WITHOUT_STAGE if page != HOME]
    assert all(card.figure.traces and card.question.endswith("?") for card in cards)


def test_every_page_is_in_a_menu_whose_pages_stand_together_and_fit_one_column():
    groups = [(menu, len(list(own))) for menu, own in groupby(c.menu for c in scene("home").cards)]
    assert all(menu and size <= 4 for menu, size in groups), groups
    assert len(groups) == len(dict(groups)) <= 6, groups


def test_each_word_has_a_picture_and_a_meaning_of_its_own():
    scenes = [scene("home", f"view=words&word={k + 1}") for k in range(len(NAMES))]
    assert [each.caption.split(":")[0] for each in scenes] == list(NAMES)
    assert len({each.formula for each in scenes}) == len(NAMES)


def test_the_training_data_is_240_penguins_in_three_classes():
    *_, target, training = experiment("home/words")
    assert len(curve(training.main, "Training data")[0]) == 240
    assert penguins()[0].X.shape == (240, 2)
    assert penguins()[0].classes == ("Adelie", "Chinstrap", "Gentoo")
    (ringed,) = zip(*curve(target.main, "Target"), strict=True)
    assert ringed in zip(*curve(target.main, "Gentoo"), strict=True)


def test_the_cost_counts_the_ringed_mistakes_and_102_penguins_are_kept_aside():
    *_, cost, test = experiment("home/learning")
    assert len(curve(cost.main, "Mistakes")[0]) / 240 == cost["train_error"]
    assert len(curve(test.main, "Test data")[0]) == 102
