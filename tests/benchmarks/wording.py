"""From the text of a roll to the spans of its reply, beside the d20 library."""

from timeit import repeat

import d20

from senescal._engine.context import Context
from senescal._engine.engine import Engine
from senescal._engine.people import Person
from senescal._engine.records import Draft
from senescal._engine.stage import Stage
from senescal._engine.work import Visit, Work
from senescal._settings import Settings
from senescal._store.documents import Document
from senescal._words.spans import plain
from senescal_rolling import build_pool, roll_pool
from tests.benchmarks.figures import row
from tests.support.rig import host

CALLS = 2000


def rows(folder, redis):
    ours = our_roll()
    assert "8 dados" in ours()
    theirs = lambda: str(d20.roll("8d10"))  # noqa: E731
    times = [[repeat(each, number=CALLS, repeat=1)[0] / CALLS * 1e6 for each in (ours, theirs)] for _ in range(15)]
    mine, beside = map(min, zip(*times, strict=True))
    yield row("Parse, roll and word `8d10`", f"{mine:.0f} µs", f"{beside:.0f} µs, `d20`", mine / beside, at_most=1)


def our_roll():
    work = Work(Engine(Settings(), host(), None), Visit("bench", None))
    stage = Stage(work, "table", Draft(Document("table", {}), host().record_name), "bench", person=Person("a", "ana"))

    def roll():
        ctx = Context(stage)
        roll_pool(ctx, build_pool(ctx, None, "8d10"))
        return plain(stage.renderer().render(ctx._output.sayings[0].text))

    return roll
