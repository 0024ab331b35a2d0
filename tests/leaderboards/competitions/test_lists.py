import pytest
from django.test import Client

from tests.support.organising import found


@pytest.mark.parametrize("kind", ["event", "league"])
def test_a_list_names_the_organisers_of_all_in_one_query(ada, bo, django_assert_num_queries, kind):
    found(ada, kind, slug="north")
    found(bo, kind, slug="south")
    with django_assert_num_queries(2):
        listed = Client().get(f"/api/v1/{kind}s/").json()["results"]
    assert {row["slug"]: row["organisers"] for row in listed} == {"north": ["ada"], "south": ["bo"]}
