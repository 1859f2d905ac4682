"""`/prob`."""

from math import ceil

from senescal import Context, Event, Text, code, command, join, phrase
from senescal_characters import find_actor
from senescal_rolling._commands.macros import read_with_macros
from senescal_rolling._pools import check_pool, pool_of, pool_text, tens_of
from senescal_rolling._rules.odds import Odds, odds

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


@command("prob", "odds", examples=["/prob 8 d7", "/prob destreza + sigilo esp", "/odds 8 d7"])
def chances(ctx: Context) -> Text:
    character = find_actor(ctx, looking=True)
    pool = pool_of(ctx, character, read_with_macros(ctx, ctx.text, character))
    check_pool(ctx, pool)
    result = odds(pool.size, pool.difficulty, tens_of(ctx, pool), willpower=pool.willpower)
    success = 1 - result.chances[0]
    ctx.emit(
        OddsShown(pool=pool.size, difficulty=pool.difficulty, success=success, botch=result.botch, mean=result.mean)
    )
    shown: Text = _percent(success) if pool.willpower or success < 0.9995 else [">", 99.9]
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
