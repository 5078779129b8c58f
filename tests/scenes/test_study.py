from explorer.scenes.study import MOST_KEPT, _results, study


def test_a_study_keeps_a_bounded_number_of_results_and_stays_right():
    worked = []

    def square(case):
        worked.append(case)
        return case * case

    for case in range(2 * MOST_KEPT + 100):
        assert study(square, [0, case]) == [0, case * case]
        assert len(_results(square, ())) <= MOST_KEPT + 2

    forgotten = range(1, 10)
    worked.clear()
    for _ in range(2):
        assert study(square, forgotten) == [case * case for case in forgotten]
    assert worked == list(forgotten)  # worked out again, and then kept again
