"""What can be told of a grey picture in milliseconds: whether it shows print, and how its lines lie."""

from bisect import bisect
from itertools import accumulate, pairwise

from PIL import ImageChops, ImageFilter, ImageOps
from PIL.Image import Image, Resampling

# The side of a square with enough pixels to keep lines apart, and how many times as long a sample may be.
SAMPLE_SIDE, _ANGLE_SIDE, _LONGEST_SAMPLE = 690, 300, 2
# Shades by which ink is darker than the paper around it, and within which paper is plain.
_INK, _PLAIN = 40, 12
# A patch is about two lines high. It shows print if it is mostly plain paper with some ink.
_PATCH = 24
_LEAST_PLAIN, _LEAST_INK = 0.5, 0.04
# From one letter to the next, the light on paper changes by less than this many shades.
_EVEN_LIGHT = 8
# A short receipt has this many patches of print with print on both sides. Twigs and windows stand alone.
_FEWEST_PATCHES = 25
# Where nearly all of a picture is one shade, a few words are enough.
_BLANK_SHARE, _FEWEST_PATCHES_ON_BLANK = 0.7, 3
# Degrees. Tesseract copes with less by itself.
_LEAST_SKEW = 2
# How much sharper the lines must get for a picture to be worth straightening.
_CLEARLY_SHARPER = 1.5
# A page that is cut is read again later, so it must be this many times as long as what is kept of its top.
_WORTH_CUTTING, _FOOT_SHARE = 2.2, 0.12


def shows_print(grey: Image) -> bool:
    sample = _sample(grey, SAMPLE_SIDE)
    if min(grey.size) < _PATCH:
        return False
    shades = sample.histogram()
    commonest = max(sum(shades[shade : shade + _PLAIN]) for shade in range(256))
    fewest = _FEWEST_PATCHES_ON_BLANK if commonest > _BLANK_SHARE * sum(shades) else _FEWEST_PATCHES
    return any(_printed_patches(side) >= fewest for side in (sample, ImageOps.invert(sample)))


def on_white(grey: Image) -> Image:
    """Dark print on evenly white paper, from a photo with shadows or a dark screen."""
    sample = _sample(grey, SAMPLE_SIDE)
    if _printed_patches(ImageOps.invert(sample)) > _printed_patches(sample):
        grey = ImageOps.invert(grey)
    return ImageOps.autocontrast(
        ImageOps.invert(_darkness(grey, _paper(grey, max(grey.size) // 130))), cutoff=(0.1, 0)
    )


def straightened(page: Image) -> Image:
    """The page with its lines level or upright."""
    sample = ImageOps.invert(_sample(page, _ANGLE_SIDE))

    def sharpness(degrees: float) -> float:
        turned = sample.rotate(degrees, expand=True) if degrees else sample
        return max(_striping(_rows(turned)), _striping(_columns(turned)))

    level = sharpness(0)
    is_level = level > 2 * _CLEARLY_SHARPER * max(sharpness(2 * _LEAST_SKEW), sharpness(-2 * _LEAST_SKEW))
    rough = 0 if is_level else max(range(-44, 46, 2), key=sharpness)
    skew = max((rough + step / 2 for step in range(-2, 3)), key=sharpness)
    if abs(skew) >= _LEAST_SKEW and sharpness(skew) > _CLEARLY_SHARPER * level:
        return page.rotate(skew, Resampling.BICUBIC, expand=True, fillcolor=255)
    return page


def top_and_foot(page: Image, strokes: int) -> Image:
    """A dense page without its middle: so many strokes from its top, and a few lines from its foot.

    Strokes are counted along every row of pixels. The foot is where a paper gives its year.
    """
    black = page.point(lambda shade: 255 * (shade < 128))
    starts = _rows(ImageChops.subtract(black, ImageChops.offset(black, 1, 0)))
    if sum(starts) < _WORTH_CUTTING * strokes:
        return page
    top, foot = _first_gap(starts, strokes), _first_gap(starts[::-1], _FOOT_SHARE * strokes)
    shortened = page.crop((0, 0, page.width, top + foot))
    shortened.paste(page.crop((0, page.height - foot, page.width, page.height)), (0, top))
    return shortened


def _first_gap(starts: list[float], strokes: float) -> int:
    """The emptiest row within a line's height of where so many strokes are passed."""
    passed = bisect(list(accumulate(starts)), strokes)
    return min(range(passed, min(passed + len(starts) // 40 + 1, len(starts))), key=starts.__getitem__)


def _sample(grey: Image, side: int) -> Image:
    """By its area, so that a long receipt keeps its lines."""
    scale = min(side / (grey.width * grey.height) ** 0.5, _LONGEST_SAMPLE * side / max(grey.size))
    return grey.resize(
        (max(round(grey.width * scale), 1), max(round(grey.height * scale), 1)), Resampling.BOX
    )


def _printed_patches(sample: Image) -> int:
    paper = _paper(sample, 3)
    darkness = _darkness(sample, paper)
    plain = darkness.point(lambda shade: 255 * (shade < _PLAIN)).reduce(_PATCH).tobytes()
    inked = darkness.point(lambda shade: 255 * (shade > _INK)).reduce(_PATCH).tobytes()
    unevenness = ImageChops.subtract(
        paper.filter(ImageFilter.MaxFilter(3)), paper.filter(ImageFilter.MinFilter(3))
    )
    uneven = unevenness.resize(darkness.reduce(_PATCH).size, Resampling.BOX).tobytes()
    printed = [
        paper_share > 255 * _LEAST_PLAIN and ink_share > 255 * _LEAST_INK and shades < _EVEN_LIGHT
        for paper_share, ink_share, shades in zip(plain, inked, uneven, strict=True)
    ]
    across = -(-sample.width // _PATCH)
    return max(
        sum(map(all, zip(printed, printed[step:], printed[2 * step :], strict=False))) for step in (1, across)
    )


def _paper(grey: Image, step: int) -> Image:
    """The shade of the paper under the print, `step` times smaller."""
    return grey.reduce(max(step, 1)).filter(ImageFilter.MaxFilter(5)).filter(ImageFilter.MinFilter(3))


def _darkness(grey: Image, paper: Image) -> Image:
    return ImageChops.subtract(paper.resize(grey.size, Resampling.BILINEAR), grey)


def _rows(ink: Image) -> list[float]:
    """The ink in each row, in pixels."""
    return _totals(ink.convert("F").reduce((ink.width, 1)), ink.width)


def _columns(ink: Image) -> list[float]:
    return _totals(ink.convert("F").reduce((1, ink.height)), ink.height)


def _totals(means: Image, length: int) -> list[float]:
    return [mean * length / 255 for mean in memoryview(means.tobytes()).cast("f")]


def _striping(totals: list[float]) -> float:
    return sum((after - before) ** 2 for before, after in pairwise(totals))
