"""`/prob`: the chances of a pool, worked out and never sampled."""

from math import ceil, comb
from typing import Annotated, NamedTuple

from senescal import Context, Event, Text, code, command, join, phrase
from senescal_characters import find_actor
from senescal_rolling._dice import Counting, Tens
from senescal_rolling._macros import read_with_macros
from senescal_rolling._parameters import Modifiers, PoolText
from senescal_rolling._pools import check_pool, counting_of, pool_of, pool_text

FACE = 0.1
BEYOND_DOUBLE = 20
"""Tens that roll again have no highest result. Chances are listed this far past twice the pool."""


class Odds(NamedTuple):
    chances: list[float]
    """The chance of each number of successes, starting at 0."""
    botch: float
    mean: float


def odds(size: int, difficulty: int, counting: Counting, *, added: int = 0) -> Odds:
    tens = counting.tens
    highest = {"single": size, "double": 2 * size, "again": 2 * size + BEYOND_DOUBLE}[tens]
    chances, overdrawn = [0.0] * (highest + 1), 0.0
    hits = [1.0] + [0.0] * (highest + size)
    for others in range(size + 1):
        # `hits` is for `others` dice that are not 1s. The rest are, and each may cancel a hit.
        weight = comb(size, others) * FACE ** (size - others)
        ones = (size - others) * counting.ones_cancel
        for count, chance in enumerate(hits[: highest + ones + 1]):
            chances[max(count - ones, 0)] += weight * chance
            overdrawn += weight * chance * max(ones - count, 0)
        hits = _one_more_die(hits, difficulty, tens)
    ten = {"single": 1, "double": 2, "again": 1 + (11 - difficulty) / 9}[tens]
    mean = size * FACE * (10 - difficulty + ten - counting.ones_cancel) + overdrawn
    botch = ((difficulty - 1) * FACE) ** size - ((difficulty - 2) * FACE) ** size
    return Odds([0.0] * added + chances, botch if counting.can_botch and not added else 0.0, mean + added)


def _one_more_die(hits: list[float], difficulty: int, tens: Tens) -> list[float]:
    miss, hit = (difficulty - 2) * FACE, (10 - difficulty) * FACE
    one_up = [0.0, *hits[:-1]]
    after_ten = [0.0, *one_up[:-1]] if tens == "double" else one_up
    if tens == "again":
        # The added die: a 1 is just a miss there, and a 10 is a hit and yet another die.
        after_ten = [0.0]
        for count in range(1, len(hits)):
            after_ten.append((miss + FACE) * one_up[count] + hit * one_up[count - 1] + FACE * after_ten[-1])
    return [miss * same + hit * up + FACE * ten for same, up, ten in zip(hits, one_up, after_ten, strict=True)]


MOST_ROWS = 8
BAR_WIDTH = 10
NEGLIGIBLE = 0.005


class OddsShown(Event):
    type: str = "odds"
    pool: int
    difficulty: int
    success: float
    botch: float
    mean: float


@command("prob", "odds", examples=["/prob 8 d7", "/prob destreza + sigilo esp", "/odds 8 d7"], shows=True)
def chances(ctx: Context, text: Annotated[str, PoolText(macros=True)], modifiers: Modifiers = "") -> Text:
    character = find_actor(ctx, looking=True)
    pool = pool_of(ctx, character, read_with_macros(ctx, f"{text} {modifiers}", character))
    check_pool(ctx, pool)
    result = odds(max(pool.size, 0), pool.difficulty, counting_of(ctx, pool), added=pool.willpower + pool.automatic)
    success = 1 - result.chances[0]
    ctx.emit(
        OddsShown(pool=pool.size, difficulty=pool.difficulty, success=success, botch=result.botch, mean=result.mean)
    )
    shown: Text = _percent(success) if not result.chances[0] or success < 0.9995 else [">", 99.9]
    summary = phrase("odds", success=shown, botch=_percent(result.botch), mean=[round(result.mean, 2)])
    return join("\n", [["📊 ", pool_text(ctx, pool)], summary, *_histogram(result)])


def _percent(chance: float) -> Text:
    return ["<", 0.1] if 0 < chance < 0.0005 else [round(chance * 100, 1)]


def _histogram(result: Odds) -> list[Text]:
    """The likely results in a few rows. The first and last rows include the unlikely results beyond them."""
    likely = [count for count, chance in enumerate(result.chances) if chance >= NEGLIGIBLE]
    step = ceil((likely[-1] - likely[0] + 1) / MOST_ROWS)
    starts = list(range(likely[0], likely[-1] + 1, step))
    rows = []
    for start in starts:
        low, end = 0 if start == starts[0] else start, len(result.chances) if start == starts[-1] else start + step
        if any(result.chances[low:start]):
            label = f"≤{end - 1}"
        elif end - start > step:
            label = f"{start}+"
        else:
            label = f"{start}-{end - 1}" if end - start > 1 else str(start)
        rows.append((label, sum(result.chances[low:end])))
    tallest, width = max(chance for _, chance in rows), max(len(label) for label, _ in rows)
    return [
        [
            code(f"{label:>{width}} {'█' * round(chance / tallest * BAR_WIDTH):░<{BAR_WIDTH}}"),
            " ",
            _percent(chance),
            " %",
        ]
        for label, chance in rows
    ]
