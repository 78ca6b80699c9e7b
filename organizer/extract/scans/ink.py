"""What can be told of a grey picture in milliseconds: whether it shows print, and how its lines lie."""

from itertools import accumulate, pairwise

from PIL import ImageChops, ImageFilter, ImageOps
from PIL.Image import Image, Resampling

# Pixels on the longer side, at which lines of print are still apart.
SAMPLE_SIDE = 800
_ANGLE_SIDE = 400
# Shades by which ink is darker than the paper around it, and within which paper is plain.
_INK, _PLAIN = 40, 12
# A patch is about two lines high. It shows print if it is mostly plain paper with some ink.
_PATCH = 24
_LEAST_PLAIN, _LEAST_INK = 0.5, 0.04
# Across a patch, the light on paper changes by less than this many shades.
_EVEN_LIGHT = 24
# A short receipt has this many patches of print with print on both sides. Twigs and windows stand alone.
_FEWEST_PATCHES = 12
# Degrees. Tesseract copes with less by itself.
_LEAST_SKEW = 2
# How much sharper the lines must get for a picture to be worth straightening.
_CLEARLY_SHARPER = 1.5


def shows_print(grey: Image) -> bool:
    sample = ImageOps.contain(grey, (SAMPLE_SIDE, SAMPLE_SIDE), Resampling.BOX)
    if min(sample.size) < 3 * _PATCH:
        return False
    return any(_printed_patches(side) >= _FEWEST_PATCHES for side in (sample, ImageOps.invert(sample)))


def on_white(grey: Image) -> Image:
    """Dark print on evenly white paper, from a photo with shadows or a dark screen."""
    sample = ImageOps.contain(grey, (SAMPLE_SIDE, SAMPLE_SIDE), Resampling.BOX)
    if _printed_patches(ImageOps.invert(sample)) > _printed_patches(sample):
        grey = ImageOps.invert(grey)
    return ImageOps.autocontrast(ImageOps.invert(_darkness(grey, max(grey.size) // 130)), cutoff=(0.1, 0))


def straightened(page: Image) -> tuple[Image, bool]:
    """The page with its lines level or upright, and whether they look upright."""
    sample = ImageOps.invert(ImageOps.contain(page, (_ANGLE_SIDE, _ANGLE_SIDE), Resampling.BOX))

    def sharpness(degrees: float) -> float:
        turned = sample.rotate(degrees, expand=True) if degrees else sample
        return max(_striping(_rows(turned)), _striping(_columns(turned)))

    rough = max(range(-44, 46, 2), key=sharpness)
    skew = max((rough + step / 2 for step in range(-2, 3)), key=sharpness)
    if abs(skew) >= _LEAST_SKEW and sharpness(skew) > _CLEARLY_SHARPER * sharpness(0):
        page = page.rotate(skew, Resampling.BICUBIC, expand=True, fillcolor=255)
        sample = sample.rotate(skew, expand=True)
    return page, _striping(_columns(sample)) > _CLEARLY_SHARPER * _striping(_rows(sample))


def top_part(page: Image, strokes: int) -> Image:
    """The page down to the first gap after so many strokes, counted along every row of pixels."""
    black = page.point(lambda shade: 255 * (shade < 128))
    starts = _rows(ImageChops.subtract(black, ImageChops.offset(black, 1, 0)))
    totals = list(accumulate(starts))
    cut = next((row for row, total in enumerate(totals) if total > strokes), None)
    # Leaving a little is not worth reading the page twice.
    if cut is None or totals[-1] < 2 * strokes:
        return page
    gap = min(range(cut, min(cut + page.height // 40 + 1, page.height)), key=starts.__getitem__)
    top = page.copy()
    top.paste(255, (0, gap, page.width, page.height))
    return top


def _printed_patches(sample: Image) -> int:
    darkness, paper = _darkness(sample, 3), _paper(sample, 3)
    plain = darkness.point(lambda shade: 255 * (shade < _PLAIN)).reduce(_PATCH).tobytes()
    inked = darkness.point(lambda shade: 255 * (shade > _INK)).reduce(_PATCH).tobytes()
    unevenness = ImageChops.subtract(
        paper.filter(ImageFilter.MaxFilter(3)), paper.filter(ImageFilter.MinFilter(3))
    )
    uneven = unevenness.resize(darkness.reduce(_PATCH).size, Resampling.BOX).tobytes()
    printed = [
        paper_share > 255 * _LEAST_PLAIN and ink_share > 255 * _LEAST_INK and shades < _EVEN_LIGHT / 3
        for paper_share, ink_share, shades in zip(plain, inked, uneven, strict=True)
    ]
    across = -(-sample.width // _PATCH)
    return max(
        sum(map(all, zip(printed, printed[step:], printed[2 * step :], strict=False))) for step in (1, across)
    )


def _paper(grey: Image, step: int) -> Image:
    """The shade of the paper under the print, `step` times smaller."""
    return grey.reduce(max(step, 1)).filter(ImageFilter.MaxFilter(5)).filter(ImageFilter.MinFilter(3))


def _darkness(grey: Image, step: int) -> Image:
    return ImageChops.subtract(_paper(grey, step).resize(grey.size, Resampling.BILINEAR), grey)


def _rows(ink: Image) -> list[float]:
    """The ink in each row, in pixels."""
    return _totals(ink.convert("F").reduce((ink.width, 1)), ink.width)


def _columns(ink: Image) -> list[float]:
    return _totals(ink.convert("F").reduce((1, ink.height)), ink.height)


def _totals(means: Image, length: int) -> list[float]:
    return [mean * length / 255 for mean in memoryview(means.tobytes()).cast("f")]


def _striping(totals: list[float]) -> float:
    return sum((after - before) ** 2 for before, after in pairwise(totals))
