"""A translation made as the docs say, but by machine: our own messages in Cyrillic letters.

It poses as Russian, so that Django's and allauth's own words have no Latin letters either.
"""

import os
import re
import string
import subprocess
import sys

LANGUAGE = "ru"
ASKING = {"Accept-Language": f"{LANGUAGE}, en;q=0.5"}
_LETTERS = "абцдефгхийклмнопщрстувшжыз"
_CYRILLIC = str.maketrans(string.ascii_letters, _LETTERS + _LETTERS.upper())
_NOT_WORDS = re.compile(r"(%(?:\(\w+\))?[\d.]*[a-z%]|\{\w*\}|<[^>]*>|&\w+;|\\.)")


def add_to(checkout):
    def manage(*arguments):
        env = os.environ | {"DJANGO_SETTINGS_MODULE": "config.settings"}
        command = [sys.executable, "manage.py", *arguments]
        done = subprocess.run(command, cwd=checkout, env=env, capture_output=True, text=True)
        assert done.returncode == 0, done.stdout + done.stderr

    manage("translate", LANGUAGE)
    for file in checkout.glob(f"**/locale/{LANGUAGE}/LC_MESSAGES/*.po"):
        english = subprocess.check_output(["msgen", "--no-wrap", file], encoding="utf-8")
        header, messages = english.replace('"\n"', "").split("\n\n", 1)
        header = re.sub(r"nplurals=[^\\]*", "nplurals=2; plural=n != 1;", header)
        messages = re.sub(r'(?m)^(msgstr\S* ")(.*)', _respell, messages)
        file.write_text(f"{header}\n\n{messages}", encoding="utf-8")
    manage("compilemessages", "--locale", LANGUAGE)


def _respell(line):
    parts = _NOT_WORDS.split(line[2])
    parts[::2] = [words.translate(_CYRILLIC) for words in parts[::2]]
    return line[1] + "".join(parts)
