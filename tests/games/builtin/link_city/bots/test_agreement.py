import pytest

from benchmarks import link_city_agreement as agreement


def test_equal_values_share_a_rank():
    assert agreement.spearman([1, 20, 300], [3, 2, 1]) == -1
    assert agreement.spearman([1, 2, 2, 3], [1, 2, 3, 4]) == pytest.approx(0.9487, abs=1e-4)


def test_a_rater_is_compared_with_the_others_and_never_with_their_own_ratings(tmp_path):
    file = tmp_path / "set.csv"
    file.write_text("A,B,Mean,1,2\na,b,5,9,1\nb,c,4,5,3\nc,d,3,1,5\nd,d,10,10,10\n")
    pairs = agreement.read(file)
    assert agreement.of_people(pairs) == -1
    assert agreement.of_method({("a", "b"): 3, ("b", "c"): 2, ("c", "d"): 1}, pairs) == 1
