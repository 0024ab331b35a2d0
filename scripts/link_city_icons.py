r"""Writes the sprite of the Fluent Emoji that Link City uses.

npm pack @iconify-json/fluent-emoji-flat@1.2.6 && tar xf iconify-json-*.tgz
python -m scripts.link_city_icons package/icons.json
npx svgo@4.0.0 --config scripts/link_city_icons.config.mjs \
    games/builtin/link_city/static/games/link-city/icons/fluent-emoji.svg
"""

import json
import sys
from pathlib import Path

from games.builtin.link_city.board.icons import EMOJI

SPRITE = (
    Path(__file__).parents[1]
    / "games/builtin/link_city/static/games/link-city/icons/fluent-emoji.svg"
)


def main(source: Path) -> None:
    icons = json.loads(source.read_text())["icons"]
    lines = [
        '<svg xmlns="http://www.w3.org/2000/svg">',
        "<!-- Fluent Emoji, by Microsoft Corporation. See fluent-emoji-license.txt. -->",
        *(
            f'<symbol id="{name}" viewBox="0 0 32 32">{icons[name]["body"]}</symbol>'
            for name in sorted(set(EMOJI.values()))
        ),
        "</svg>\n",
    ]
    SPRITE.write_text("\n".join(lines))


if __name__ == "__main__":
    main(Path(sys.argv[1]))
