"""An uploaded picture as a PNG of our own, which has its pixels and nothing else, and its icons."""

from contextlib import suppress
from io import BytesIO

from django.conf import settings
from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _
from PIL import Image, ImageCms, ImageDraw, ImageOps, ImageStat, UnidentifiedImageError

from accounts.branding import colours
from accounts.lib.errors import too_large

FORMATS = ("PNG", "JPEG", "WEBP", "GIF")
MOST_PIXELS = 4096 * 4096
STORED_SIDE = 512

# A logo's mean luminance, past which it would be lost on the dark theme or on the light one.
_DARK, _LIGHT = 0.07, 0.55


def clean(upload: bytes) -> bytes:
    if len(upload) > settings.LARGEST_LOGO:
        raise ValidationError(too_large(settings.LARGEST_LOGO).detail)
    try:
        picture = _decoded(upload)
    except UnidentifiedImageError:
        if b"<svg" in upload:
            words = _("An SVG file can hold scripts, so we take none. Export it as PNG.")
        else:
            words = _("This is not a PNG, JPEG, WebP or GIF picture.")
        raise ValidationError(words) from None
    except Image.DecompressionBombError:
        words = _("This picture has too many pixels. Make it at most 4096 pixels a side.")
        raise ValidationError(words) from None
    except (OSError, SyntaxError, ValueError):
        raise ValidationError(_("This picture is damaged or incomplete. Save it again.")) from None
    if not (seen := picture.getbbox()):
        raise ValidationError(_("This picture is wholly transparent."))
    picture = picture.crop(seen)
    picture.thumbnail((STORED_SIDE, STORED_SIDE), Image.Resampling.LANCZOS)
    return _png(picture)


def for_pages(logo: bytes) -> bytes:
    """In its own proportions, and sharp at the masthead's height on a dense screen."""
    picture = _legible(Image.open(BytesIO(logo)))
    picture.thumbnail((384, 96), Image.Resampling.LANCZOS)
    return _png(picture)


def icon(logo: bytes, side: int) -> bytes:
    return _png(_centred(_legible(Image.open(BytesIO(logo))), side, side, "#0000"))


def maskable(logo: bytes, side: int) -> bytes:
    """A launcher cuts its own shape, and promises to keep only a circle of 80% of the width."""
    picture = Image.open(BytesIO(logo))
    room = 0.8 * side * max(picture.size) / abs(complex(*picture.size))
    return _png(_centred(picture, side, int(room), _plate(picture) or colours.PAPER))


def _decoded(upload: bytes) -> Image.Image:
    """Upright, in sRGB with alpha. Of an animation, the first frame."""
    opened = Image.open(BytesIO(upload), formats=FORMATS)
    if opened.width * opened.height > MOST_PIXELS:
        raise Image.DecompressionBombError
    opened.getexif()  # Pillow keeps what it has read.
    for raw in ("exif", "Raw profile type exif"):
        opened.info.pop(raw, None)  # Or turning would write it anew, and fail on an odd tag.
    picture = ImageOps.exif_transpose(opened)
    if picture.mode == "I;16":  # `convert` would clip it to white.
        picture = picture.point(lambda grey: grey / 256).convert("L")
        picture.info.pop("transparency", None)
    if (profile := picture.info.get("icc_profile")) and picture.mode in ("RGB", "RGBA", "CMYK"):
        mode = "RGBA" if picture.mode == "RGBA" else "RGB"
        with suppress(ImageCms.PyCMSError):  # Browsers ignore a broken profile too.
            own, srgb = BytesIO(profile), ImageCms.createProfile("sRGB")
            picture = ImageCms.profileToProfile(picture, own, srgb, outputMode=mode) or picture
    return picture.convert("RGBA")


def _plate(picture: Image.Image) -> str | None:
    """The ground that a very dark or very light drawing needs, if it has none of its own."""
    alpha = picture.getchannel("A")
    if not 0 < ImageStat.Stat(alpha).mean[0] < 0.75 * 255:
        return None
    mean = ImageStat.Stat(picture.convert("RGB"), alpha).mean
    luminance = colours.luminance(f"#{bytes(map(round, mean)).hex()}")
    return colours.PAPER if luminance < _DARK else colours.INK if luminance > _LIGHT else None


def _legible(picture: Image.Image) -> Image.Image:
    if not (colour := _plate(picture)):
        return picture
    margin = 1 + min(picture.size) // 6
    plate = Image.new("RGBA", (picture.width + 2 * margin, picture.height + 2 * margin))
    ImageDraw.Draw(plate).rounded_rectangle((0, 0, *plate.size), 1.5 * margin, colour)
    plate.alpha_composite(picture, (margin, margin))
    return plate


def _centred(picture: Image.Image, side: int, room: int, ground: str) -> Image.Image:
    width, height = (max(1, round(each * room / max(picture.size))) for each in picture.size)
    square = Image.new("RGBA", (side, side), ground)
    fitted = picture.resize((width, height), Image.Resampling.LANCZOS)
    square.alpha_composite(fitted, ((side - width) // 2, (side - height) // 2))
    return square


def _png(picture: Image.Image) -> bytes:
    picture.info.clear()
    picture.save(file := BytesIO(), "PNG")
    return file.getvalue()
