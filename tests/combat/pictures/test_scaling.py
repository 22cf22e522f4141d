"""Whatever is uploaded becomes a small, upright, bare picture, or is refused with the reason."""

from contextlib import suppress
from io import BytesIO
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from PIL import Image, ImageCms

from combat.pictures.models import PictureUse
from combat.pictures.scaling import BOUNDS, BadPicture, is_scaled, scaled
from tests.support.pictures import BLUE, HEIC, RED, looks, opened, photo, plain, saved

PAPER = (0xD9, 0xD2, 0xC0)


def made(content, use=PictureUse.BACKDROP):
    result = scaled(BytesIO(content), use)
    assert is_scaled(result.webp, use)
    assert opened(result.webp).size == result.pixels
    return result.webp


@pytest.mark.parametrize(
    ("use", "size"), [(PictureUse.PORTRAIT, (192, 192)), (PictureUse.BACKDROP, (1536, 2048))]
)
def test_a_cameras_photo_is_turned_upright_scaled_down_and_stripped(use, size):
    profile = ImageCms.ImageCmsProfile(ImageCms.createProfile("sRGB")).tobytes()
    original = photo(icc_profile=profile, xmp=b"<x>Telltale</x>", comment=b"Telltale")
    assert original.count(b"Telltale") == 3
    picture = opened(webp := made(original, use))
    assert picture.size == size
    assert looks(picture.getpixel((size[0] - 5, 5)), RED)
    assert looks(picture.getpixel((5, size[1] - 5)), BLUE)
    assert b"Telltale" not in webp
    assert not {"exif", "xmp", "icc_profile"} & picture.info.keys()


@pytest.mark.parametrize(
    ("kind", "options"),
    [
        ("JPEG", {"progressive": True}),
        ("MPO", {"save_all": True, "append_images": [Image.new("RGB", (8, 8))]}),
        ("PNG", {}),
        ("WEBP", {}),
        ("AVIF", {}),
    ],
)
def test_each_format_is_turned_upright(kind, options):
    picture = opened(made(photo((80, 60), kind, **options)))
    assert picture.size == (60, 80)
    assert looks(picture.getpixel((55, 5)), RED)


@pytest.mark.parametrize(
    ("picture", "kind", "options", "colour"),
    [
        (Image.new("RGBA", (9, 9), (0, 0, 0, 0)), "PNG", {}, PAPER),
        (Image.new("LA", (9, 9), (0, 0)), "PNG", {}, PAPER),
        (Image.new("P", (9, 9)), "GIF", {"transparency": 0}, PAPER),
        (Image.new("1", (9, 9), 1), "PNG", {}, (255, 255, 255)),
        (Image.new("I;16", (9, 9), 0x8000), "PNG", {}, (128, 128, 128)),
        (Image.new("CMYK", (9, 9), (0, 255, 255, 0)), "JPEG", {}, (255, 0, 0)),
        (Image.new("RGB", (9, 9), RED), "JPEG", {"icc_profile": b"broken"}, RED),
        (Image.new("RGB", (9000, 1), RED), "PNG", {}, RED),
    ],
)
@pytest.mark.parametrize("use", PictureUse)
def test_colours_survive_each_way_of_storing_them(picture, kind, options, colour, use):
    assert looks(opened(made(saved(picture, kind, **options), use)).getpixel((0, 0)), colour)


def test_even_noise_is_made_to_fit():
    noise = Image.frombytes("RGB", (192, 192), Random(1).randbytes(192 * 192 * 3))
    assert len(saved(noise, "WEBP", quality=80)) > BOUNDS[PictureUse.PORTRAIT].size
    made(saved(noise, "PNG"), PictureUse.PORTRAIT)


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (HEIC, "HEIC"),
        (b"", "no picture"),
        (b"%PDF-1.7", "no picture"),
        (b'<svg xmlns="http://www.w3.org/2000/svg"/>', "no picture"),
        (saved(Image.new("RGB", (9, 9)), "TIFF"), "no picture"),
        (photo((400, 300))[:-500], "damaged"),
        (saved(Image.new("1", (8000, 7000)), "PNG"), "more than 50 megapixels"),
    ],
    ids=range(7),
)
def test_anything_else_is_refused_with_the_cause(content, cause):
    with pytest.raises(BadPicture, match=cause):
        made(content)


SMALL = [photo((24, 16), kind) for kind in ("JPEG", "PNG", "WEBP", "AVIF", "GIF")]


@pytest.mark.filterwarnings("ignore::UserWarning:PIL")
@settings(max_examples=300, derandomize=True, deadline=None)
@given(st.sampled_from(SMALL), st.randoms(use_true_random=True))
def test_a_damaged_file_is_used_or_refused(content, chance):
    damaged = bytearray(content)
    for _ in range(chance.randint(1, 4)):
        damaged[chance.randrange(len(damaged))] = chance.randrange(256)
    with suppress(BadPicture):
        made(damaged, PictureUse.PORTRAIT)


def test_only_its_own_work_passes_as_scaled():
    small, large = Image.new("RGB", (9, 9)), Image.new("RGB", (193, 9))
    others = plain(), saved(large, "WEBP"), saved(small, "WEBP", xmp=b"x"), made(plain()) + b"xx"
    assert not any(is_scaled(content, PictureUse.PORTRAIT) for content in others)
