"""Makers of cells. A maker first draws a column's style, then returns that many cells in it."""

import datetime as dt
import string
from collections.abc import Callable
from random import Random

Maker = Callable[[Random, int], list[str]]

_STARTS = "b br c ch d dr f g gl h j k l m n p qu r s st t th v w z".split()
_MIDDLES = "a e i o u ar el en ol or im an ü é".split()
_ENDS = "ton by ford ley mere wick son berg ia ex ra no vale field er man ix ova".split()
_GIVEN = "Ada Ben Carla Dev Elena Femi Greg Hana Ivan Julia Ken Lena Mo Nina Omar Priya Raul Sara Tom Wei".split()
_GOODS = """bolt lamp chair cable desk valve filter jacket kettle monitor paper pump sensor shelf tape tyre
    bottle brush camera glove hinge ladder mug notebook pillow router soap towel wrench tea""".split()
_QUALITIES = "steel mini pro classic blue large eco heavy travel smart oak round soft spare".split()


def word(rng: Random) -> str:
    syllables = "".join(rng.choice(_STARTS) + rng.choice(_MIDDLES) for _ in range(rng.randint(1, 2)))
    return (syllables + rng.choice(_ENDS)).capitalize()


def each(make: Callable[[Random], str]) -> Maker:
    return lambda rng, count: [make(rng) for _ in range(count)]


def named(suffixes: str = "") -> Maker:
    return each(lambda rng: f"{word(rng)} {rng.choice(suffixes.split('|'))}".strip())


person = each(lambda rng: f"{rng.choice(_GIVEN)} {word(rng)}")
email = each(lambda rng: f"{word(rng).lower()}@example.com")
phone = each(lambda rng: f"555-{rng.randrange(1000):03}-{rng.randrange(10000):04}")


def product(rng: Random, count: int) -> list[str]:
    brand = rng.random() < 0.6
    return [f"{word(rng) if brand else rng.choice(_QUALITIES).title()} {rng.choice(_GOODS)}" for _ in range(count)]


def one_of(*lists: str) -> Maker:
    """Each list is separated by bars."""

    def make(rng: Random, count: int) -> list[str]:
        options = rng.choice(lists).split("|")
        return rng.choices(rng.sample(options, rng.randint(min(2, len(options)), len(options))), k=count)

    return make


def repeating(maker: Maker, most: int = 8) -> Maker:
    return lambda rng, count: rng.choices(maker(rng, rng.randint(2, max(2, min(most, count // 2)))), k=count)


def serial(rng: Random, count: int) -> list[str]:
    start = rng.choice([1, 1, 101, 1001, 10001, rng.randrange(100, 900000)])
    numbers = range(start, start + count) if rng.random() < 0.6 else rng.sample(range(start, start + 30 * count), count)
    return [str(number) for number in numbers]


def code(rng: Random, count: int) -> list[str]:
    prefix = "".join(rng.choices(string.ascii_uppercase, k=rng.randint(0, 3)))
    prefix += rng.choice(["", "-"]) if prefix else ""
    width = rng.randint(2, 6)
    return [prefix + number.zfill(width) for number in serial(rng, count)]


def letters(rng: Random, count: int) -> list[str]:
    length = rng.randint(2, 4)
    return ["".join(rng.choices(string.ascii_uppercase, k=length)) for _ in range(count)]


def digits(length: int) -> Maker:
    return each(lambda rng: str(rng.randrange(10 ** (length - 1), 10**length)))


def dates(rng: Random, count: int) -> list[str]:
    start, step = dt.date(rng.randint(2005, 2030), rng.randint(1, 12), 1), rng.choice([0, 0, 1, 7, 30])
    return [str(start + dt.timedelta(row * step or (0 if step else rng.randrange(700)))) for row in range(count)]


def years(rng: Random, count: int) -> list[str]:
    start, span = rng.randint(1990, 2028), rng.randint(2, 6)
    return [str(start + rng.randrange(span)) for _ in range(count)]


def number(low: float, high: float, decimals: tuple[int, ...] = (0,), scales: tuple[float, ...] = (1,)) -> Maker:
    def make(rng: Random, count: int) -> list[str]:
        scale, places, skew = rng.choice(scales), rng.choice(decimals), rng.choice([1, 1, 2])
        step = rng.choice([0, 0, 0, 10]) if places == 0 and high * scale >= 300 else 0
        values = [scale * (low + (high - low) * rng.random() ** skew) for _ in range(count)]
        return [f"{round(value, -1) if step else value:.{places}f}" for value in values]

    return make
