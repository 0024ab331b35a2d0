"""Reading JSON and text from anyone, within stated limits, and writing JSON."""

import codecs
import re
import unicodedata
from typing import Any, Literal

import msgspec
from django.conf import settings
from django.utils.functional import Promise
from django.utils.translation import gettext as _

from accounts.lib.errors import RequestError, invalid, too_large

MAX_DEPTH = 16

_CONTROLS = re.compile("[\x00-\x1f\x7f-\x9f]")
# A terminal's colours, blanks of no width, and marks that would turn the text around backwards.
_UNSEEN = re.compile("\x1b\\[[0-9;]*m|[\u200b\ufeff\u202a-\u202e\u2066-\u2069]")
_PIECE = re.compile("[^ ]{1,200}")


def read_json(raw: bytes) -> dict[str, Any]:
    if len(raw) > settings.DATA_UPLOAD_MAX_MEMORY_SIZE:
        raise too_large()
    try:
        value = msgspec.json.decode(raw.removeprefix(codecs.BOM_UTF8))
    except RecursionError:
        raise _too_deep() from None
    except (msgspec.MsgspecError, UnicodeDecodeError) as error:
        raise invalid(_("This is not valid JSON in UTF-8: %s.") % error) from None
    if not isinstance(value, dict):
        raise invalid(_("Send a JSON object."))
    if _deeper_than(MAX_DEPTH, value):
        raise _too_deep()
    return value


def _plain_string(value: object) -> str:
    """A lazy translation, or a subclass of `str`, neither of which msgspec takes."""
    if isinstance(value, Promise | str):
        return "".join(str(value))
    raise NotImplementedError(type(value))


encode_json = msgspec.json.Encoder(enc_hook=_plain_string).encode


def shaped(value: Any, shape: Any, name: str) -> Any:
    """Decoded JSON as a msgspec type, or an error that says where it differs."""
    try:
        return msgspec.convert(value, shape)
    except msgspec.ValidationError as error:
        raise invalid(f"{name}: {str(error)[:200]}.") from None


def one_line(text: str) -> str:
    """With single spaces, nothing invisible, and accents in one form."""
    words = _CONTROLS.sub(" ", _UNSEEN.sub("", text)).split()
    return normalised("NFC", " ".join(words))


def normalised(form: Literal["NFC", "NFD", "NFKC"], text: str) -> str:
    """In pieces, since sorting a run of accents takes time by the square of its length."""
    if text.isascii():
        return text
    return _PIECE.sub(lambda piece: unicodedata.normalize(form, piece[0]), text)


def _too_deep() -> RequestError:
    return invalid(_("JSON may be nested at most %d deep.") % MAX_DEPTH)


def _deeper_than(levels: int, value: Any) -> bool:
    if not isinstance(value, dict | list):
        return False
    inner = value.values() if isinstance(value, dict) else value
    return levels == 0 or any(_deeper_than(levels - 1, each) for each in inner)
