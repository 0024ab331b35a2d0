"""Django's `makemessages`, which also reads the Markdown of the site's pages of text."""

from pathlib import Path
from typing import Any

from django.core.management.commands import makemessages

from accounts.branding import default_texts

_NOTE = "# Translators: Markdown. Keep each (page.md) and `/address/` as it is.\n"


class _BuildFile(makemessages.BuildFile):
    def preprocess(self) -> None:
        if (file := Path(self.path)).suffix != ".md":
            return super().preprocess()
        calls = [
            _NOTE * ("](" in words or "`" in words) + f"pgettext({file.name!r}, {words!r})\n"
            for _mark, words in default_texts.blocks(file)
        ]
        Path(self.work_path).write_text("".join(calls), encoding="utf-8")
        return None


class MakeMessages(makemessages.Command):
    build_file_class = _BuildFile

    def find_files(self, root: str) -> list[Any]:
        folder = f"{root}/docs/site"
        texts = sorted(Path(folder).glob("*.md")) if self.domain == "django" else []
        return super().find_files(root) + [
            self.translatable_file_class(folder, file.name, self.default_locale_path)
            for file in texts
        ]
