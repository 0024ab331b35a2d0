"""Pictures as files, and the staff's form that takes one."""

from io import BytesIO

from django.core.files.uploadedfile import SimpleUploadedFile
from PIL import Image

RED, BLUE = (200, 30, 30), (30, 30, 200)


def halves(size=(80, 40)):
    """Red on the left, and blue on the right."""
    picture = Image.new("RGB", size, RED)
    picture.paste(BLUE, (size[0] // 2, 0, *size))
    return picture


def saved(picture, kind="PNG", **options):
    picture.save(file := BytesIO(), kind, **options)
    return file.getvalue()


def opened(content):
    return Image.open(BytesIO(content), formats=["PNG"])


def rebrand(staff, logo=None, name="Owl Hall", **fields):
    if logo is not None:
        fields["upload"] = SimpleUploadedFile("logo.png", logo, "image/png")
    return staff.post("/staff/site/", {"name": name, **fields})
