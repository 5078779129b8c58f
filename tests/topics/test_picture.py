"""A number is known by its key, whatever its label says."""

from dataclasses import replace

from explorer.core.picture import picture_json, scene_of
from explorer.topics import topic_of


def test_reworded_numbers_keep_their_pinned_values_and_the_note_on_the_test_error():
    topic = topic_of("regression")
    settings = topic.read("degree=9&pin=degree%3D1")
    scene, pinned = scene_of(topic, settings), scene_of(topic, topic.read("degree=1"))
    reworded = replace(scene, numbers=[replace(stat, label="Other") for stat in scene.numbers])
    picture = picture_json(topic, settings, reworded)
    assert {number["key"]: number["pinned"] for number in picture["numbers"]} == {
        stat.key: stat.show(stat.value) for stat in pinned.numbers
    }
    assert picture["notes"].startswith("Test error on")
