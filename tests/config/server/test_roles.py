import pytest
from django.core.management import CommandError, call_command

pytestmark = pytest.mark.usefixtures("db")


@pytest.mark.parametrize("command", ["serve --no-workers", "work", "work bots=2", "beat"])
def test_a_role_alone_needs_redis(command):
    with pytest.raises(CommandError, match="Without REDIS_URL"):
        call_command(*command.split())


@pytest.mark.parametrize(
    ("wish", "words"),
    [("robots", "no queue 'robots'"), ("bots=0", "1 to 12"), ("bots=13", "1 to 12")],
)
def test_work_names_what_is_wrong_with_a_queue(wish, words):
    with pytest.raises(CommandError, match=words):
        call_command("work", wish)
