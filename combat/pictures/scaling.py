"""Making a small, upright picture without metadata out of whatever was uploaded."""

from contextlib import suppress
from io import BytesIO
from threading import Lock
from typing import IO, NamedTuple

from django.utils.translation import gettext as _
from PIL import Image, ImageCms, ImageOps, UnidentifiedImageError

from .models import PictureUse

FORMATS = ("JPEG", "PNG", "WEBP", "GIF", "AVIF")
# A JPEG is scaled down while it is read. Any other picture is in memory whole.
MAX_JPEG_MEGAPIXELS = 120
MAX_MEGAPIXELS = 50
PAPER = "#d9d2c0"
_QUALITIES = (80, 55, 30, 5)
_HEIC_BRANDS = (b"ftyphei", b"ftyphev", b"ftypmif", b"ftypmsf")

Image.MAX_IMAGE_PIXELS = None  # `_check_size` is stricter, and says why it refuses.
_one_at_a_time = Lock()


class Bounds(NamedTuple):
    pixels: int
    size: int


BOUNDS = {PictureUse.PORTRAIT: Bounds(192, 20_000), PictureUse.BACKDROP: Bounds(2048, 1_000_000)}


class Scaled(NamedTuple):
    webp: bytes
    pixels: tuple[int, int]


class BadPicture(Exception):
    """The message says why, in the user's language."""


def scaled(file: IO[bytes], use: PictureUse) -> Scaled:
    """Raises `BadPicture`."""
    bounds = BOUNDS[use]
    with _one_at_a_time:
        try:
            picture = _read(file, use)
        except BadPicture:
            raise
        except UnidentifiedImageError:
            raise BadPicture(_why_unknown(file)) from None
        except Exception:  # Pillow's readers raise all kinds for a broken file.
            raise BadPicture(_("This picture is damaged, or was not saved to its end.")) from None
        for quality in _QUALITIES:
            picture.save(saved := BytesIO(), "WEBP", quality=quality)
            if saved.tell() <= bounds.size:
                return Scaled(saved.getvalue(), picture.size)
    raise BadPicture(
        _("This picture has too much fine detail to be made small. Try a smaller one.")
    )


def is_scaled(webp: bytes, use: PictureUse) -> bool:
    """Whether `scaled` could have made it. Such a file is a single chunk, so it has no metadata."""
    bounds, chunk = BOUNDS[use], int.from_bytes(webp[16:20], "little")
    if len(webp) > bounds.size or webp[12:16] != b"VP8 " or len(webp) != 20 + chunk + chunk % 2:
        return False
    with suppress(OSError), Image.open(BytesIO(webp), formats=["WEBP"]) as picture:
        return max(picture.size) <= bounds.pixels
    return False


def _read(file: IO[bytes], use: PictureUse) -> Image.Image:
    side = BOUNDS[use].pixels
    with Image.open(file, formats=FORMATS) as original:
        _check_size(original)
        original.draft(None, (side, side))
        ImageOps.exif_transpose(original, in_place=True)
        picture = _in_8_bits(original)
        if use is PictureUse.PORTRAIT:
            # Faces are above the middle of an upright photo.
            picture = ImageOps.fit(picture, (side, side), centering=(0.5, 0.25))
        elif (factor := side / max(picture.size)) < 1:
            width, height = (max(1, round(length * factor)) for length in picture.size)
            picture = picture.resize((width, height), reducing_gap=2)
        return _on_paper(picture, original.info.get("icc_profile"))


def _check_size(picture: Image.Image) -> None:
    in_one_pass = picture.format in ("JPEG", "MPO") and not picture.info.get("progressive")
    limit = MAX_JPEG_MEGAPIXELS if in_one_pass else MAX_MEGAPIXELS
    if picture.width * picture.height > limit * 1_000_000:
        message = _("This picture has more than {limit} megapixels. Save a smaller copy.")
        raise BadPicture(message.format(limit=limit))


def _in_8_bits(picture: Image.Image) -> Image.Image:
    if picture.mode.startswith("I"):
        return picture.point(lambda level: level / 257).convert("L")
    if picture.has_transparency_data:
        return picture.convert("RGBA")
    return picture if picture.mode in ("RGB", "CMYK") else picture.convert("RGB")


def _on_paper(picture: Image.Image, profile: bytes | None) -> Image.Image:
    """Only the pixels are copied, in the colours that a browser assumes without a profile."""
    alpha = picture.getchannel("A") if picture.mode == "RGBA" else None
    if profile:
        with suppress(ImageCms.PyCMSError):
            own, usual = BytesIO(profile), ImageCms.createProfile("sRGB")
            picture = ImageCms.profileToProfile(picture, own, usual, outputMode="RGB") or picture
    paper = Image.new("RGB", picture.size, PAPER)
    paper.paste(picture.convert("RGB"), mask=alpha)
    return paper


def _why_unknown(file: IO[bytes]) -> str:
    file.seek(4)
    if file.read(7) in _HEIC_BRANDS:
        return _("This photo is in the HEIC format. Save it as a JPEG, or take a screenshot of it.")
    return _("This file is no picture that can be used. JPEG, PNG, WebP, AVIF and GIF work.")
