from random import Random

import pytest
from django.core.exceptions import ValidationError
from PIL import ExifTags, Image, ImageCms, PngImagePlugin

from accounts.branding import logos
from tests.support.branding import BLUE, RED, halves, opened, saved

PROFILE = ImageCms.ImageCmsProfile(ImageCms.createProfile("sRGB")).tobytes()


def turned():
    exif = Image.Exif()
    exif[ExifTags.Base.Orientation], exif[ExifTags.Base.Artist] = 6, "a secret"
    return saved(halves().rotate(90, expand=True), "JPEG", exif=exif, comment="a secret")


def with_margin():
    picture = Image.new("RGBA", (300, 300))
    picture.paste(halves(), (50, 70))
    return saved(picture)


def with_text():
    (info := PngImagePlugin.PngInfo()).add_text("Author", "a secret")
    return saved(halves(), pnginfo=info) + b"<script>a secret</script>"


def animated(kind):
    return saved(halves(), kind, save_all=True, append_images=[Image.new("RGB", (80, 40))])


AS_PEOPLE_HAVE_THEM = {
    "PNG with text and a tail": with_text,
    "PNG with a palette": lambda: saved(halves().quantize()),
    "PNG with a clear margin": with_margin,
    "PNG with a profile": lambda: saved(halves().convert("RGBA"), icc_profile=PROFILE),
    "JPEG from a phone held upright": turned,
    "JPEG for print": lambda: saved(halves().convert("CMYK"), "JPEG"),
    "JPEG with a broken profile": lambda: saved(halves(), "JPEG", icc_profile=b"a secret"),
    "animated WebP": lambda: animated("WEBP"),
    "animated GIF": lambda: animated("GIF"),
}


@pytest.mark.parametrize("kind", AS_PEOPLE_HAVE_THEM)
def test_only_the_picture_is_kept_and_it_looks_the_same(kind):
    logo = logos.clean(AS_PEOPLE_HAVE_THEM[kind]())
    picture = opened(logo)
    assert (picture.size, picture.info, b"a secret" in logo) == ((80, 40), {}, False)
    assert picture.getpixel((10, 20)) == pytest.approx((*RED, 255), abs=8)
    assert picture.getpixel((70, 20)) == pytest.approx((*BLUE, 255), abs=8)


@pytest.mark.parametrize("kind", ["JPEG", "WEBP", "PNG"])
def test_a_photo_with_a_tag_of_the_wrong_type_is_still_turned(kind):
    exif = Image.Exif()
    exif[0x0112], exif[0x010F] = 6, "Make"
    # The make, which is text, becomes the width.
    odd = exif.tobytes().replace(b"\x01\x0f\x00\x02", b"\x01\x00\x00\x02")
    assert opened(logos.clean(saved(halves(), kind, exif=odd))).size == (40, 80)


def test_sixteen_bits_of_grey_stay_grey():
    picture = opened(logos.clean(saved(Image.new("I;16", (8, 8), 0x8000))))
    assert picture.getpixel((4, 4)) == (128, 128, 128, 255)


@pytest.mark.parametrize(
    ("upload", "cause"),
    [
        (lambda: b'<?xml version="1.0"?><svg onload="alert(1)"/>', "Export it as PNG"),
        (lambda: b"<html><script>alert(1)</script>", "not a PNG, JPEG"),
        (lambda: saved(halves(), "TIFF"), "not a PNG, JPEG"),
        (lambda: saved(halves())[:-40], "damaged"),
        (lambda: saved(Image.new("1", (4097, 4097))), "too many pixels"),
        (lambda: saved(Image.new("RGBA", (9, 9))), "transparent"),
        (lambda: saved(halves()) + bytes(2**20), "at most 1024 KB"),
    ],
)
def test_a_refusal_names_its_cause(upload, cause):
    with pytest.raises(ValidationError, match=cause):
        logos.clean(upload())


@pytest.mark.filterwarnings("ignore:::PIL")
def test_a_damaged_file_gives_a_picture_or_a_refusal():
    random, outcomes = Random(1), set()
    for make in AS_PEOPLE_HAVE_THEM.values():
        whole = make()
        for _ in range(40):
            damaged = bytearray(whole)
            for _ in range(3):
                damaged[random.randrange(min(200, len(whole)))] = random.randrange(256)
            try:
                outcomes.add(opened(logos.clean(bytes(damaged))).mode)
            except ValidationError:
                outcomes.add("refused")
    assert outcomes == {"RGBA", "refused"}


@pytest.mark.parametrize("size", [(2000, 2), (3, 900), (1, 1)])
def test_any_shape_makes_square_icons(size):
    logo = logos.clean(saved(Image.new("RGB", size, RED)))
    assert max(opened(logo).size) == min(512, max(size))
    assert opened(logos.icon(logo, 64)).size == (64, 64)
    assert opened(logos.for_pages(logo)).height <= 96
    assert opened(logos.maskable(logo, 180)).getchannel("A").getextrema() == (255, 255)


@pytest.mark.parametrize(
    ("ink", "ground"),
    [("black", (255, 251, 243, 255)), ("white", (51, 36, 26, 255)), ("#2a9d8f", (0, 0, 0, 0))],
)
def test_a_drawing_that_one_theme_would_hide_gets_a_plate(ink, ground):
    frame = Image.new("RGBA", (60, 60), ink)
    frame.paste((0, 0, 0, 0), (5, 5, 55, 55))
    assert opened(logos.for_pages(logos.clean(saved(frame)))).getpixel((30, 30)) == ground
