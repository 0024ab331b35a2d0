from games.rules.state import once_a_state


def test_each_state_is_worked_on_once_for_each_question():
    asked, state = [], [1, 2]
    nth = once_a_state(lambda state, n: asked.append(n) or state[n])
    assert [nth(state, n) for n in (0, 1, 0, 1)] == [1, 2, 1, 2]
    assert asked == [0, 1]


def test_a_new_state_never_gets_the_answer_of_one_that_is_gone():
    first = once_a_state(lambda state: state[0])
    assert [first([n]) for n in range(1000)] == list(range(1000))
