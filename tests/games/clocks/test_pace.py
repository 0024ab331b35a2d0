from games.clocks.pace import DAY, Clock


def test_a_clock_names_its_increment_only_if_it_has_one():
    assert (str(Clock(180, 15)), str(Clock(DAY))) == ("3 min + 15 s", "1 day")
