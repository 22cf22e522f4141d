"""Picture files as cameras and drawing programs save them."""

from io import BytesIO

from django.core.files.uploadedfile import SimpleUploadedFile
from PIL import ExifTags, Image

RED, BLUE = (220, 20, 20), (20, 20, 220)
# The start of a photo from an iPhone.
HEIC = b"\0\0\0\x18ftypheic\0\0\0\0mif1heic" + bytes(200)


def saved(picture, kind, **options):
    picture.save(file := BytesIO(), kind, **options)
    return file.getvalue()


def plain(colour=RED, size=(60, 40)):
    return saved(Image.new("RGB", size, colour), "PNG")


def photo(size=(4032, 3024), kind="JPEG", **options):
    """Taken upright, so stored on its side. Upright, it is red above and blue below."""
    picture = Image.new("RGB", size, BLUE)
    picture.paste(RED, (0, 0, size[0] // 2, size[1]))
    exif = Image.Exif()
    exif[ExifTags.Base.Orientation] = 6
    exif[ExifTags.Base.Model] = "Telltale phone"
    exif.get_ifd(ExifTags.IFD.GPSInfo)[ExifTags.GPS.GPSLatitude] = (52.0, 31.0, 12.0)
    return saved(picture, kind, exif=exif, **options)


def upload(content):
    return SimpleUploadedFile("IMG_0042.JPG", content)


def opened(webp):
    return Image.open(BytesIO(webp))


def looks(pixel, colour):
    return all(abs(one - other) < 16 for one, other in zip(pixel, colour, strict=True))
