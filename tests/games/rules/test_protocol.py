import pickle

from games.rules.protocol import IllegalMove


def test_a_reason_can_cross_from_one_process_to_another():
    error = pickle.loads(pickle.dumps(IllegalMove("not_in_hand", tile="S")))
    assert (type(error), error.code, error.params) == (IllegalMove, "not_in_hand", {"tile": "S"})


def test_a_reason_shows_its_parameters_in_a_traceback():
    assert str(IllegalMove("not_in_hand", tile="S")) == "not_in_hand tile='S'"
