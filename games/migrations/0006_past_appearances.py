from django.db import migrations

FILL = """
    INSERT INTO games_appearance (player_id, position, finish_order, game, place, voided)
    SELECT player_id, history_position, finish_order, game, max(place), voided
    FROM games_match JOIN (
        SELECT match_id, player_id, place FROM games_seat WHERE player_id IS NOT NULL
        UNION ALL SELECT match_id, player_id, NULL FROM games_formerseat
    ) held ON match_id = id
    WHERE history_position IS NOT NULL AND NOT private
    GROUP BY player_id, history_position, finish_order, game, voided
"""


class Migration(migrations.Migration):
    dependencies = [("games", "0005_appearances")]
    operations = [migrations.RunSQL(FILL, "DELETE FROM games_appearance")]
