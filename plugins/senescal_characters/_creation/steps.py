"""The questions of `/crear`, in order. Each generator yields a step, is sent its answer, and writes it on the sheet."""

from collections.abc import Generator, Mapping, Sequence
from typing import NamedTuple, TypeAlias

from senescal import Context, Text, bold, join, phrase
from senescal_characters._creation import offered
from senescal_characters._roster import by_name
from senescal_characters._rules.budget import ABILITY_SECTIONS, ATTRIBUTE_SECTIONS, PRICES, budget_of
from senescal_characters._rules.character import HIGHEST_RATING, Character
from senescal_characters._rules.clans import CLANS, Clan
from senescal_characters._rules.roads import ROADS, Road
from senescal_characters._rules.traits import TRAITS

NUMBERS = (*(f"{digit}\ufe0f\u20e3" for digit in range(1, 10)), "🔟")
GENERATION = "generation"
LOWEST_GENERATION = 8
WILLPOWER_AT_ONCE = 3
STAGES = (
    "name",
    "clan",
    "road",
    "personality",
    "attributes",
    "abilities",
    "disciplines",
    "backgrounds",
    "virtues",
    "freebies",
)


class Answer(NamedTuple):
    key: str
    emoji: str
    label: str


class Step(NamedTuple):
    stage: str
    question: Text
    answers: Sequence[Answer]
    explanation: Text = ""
    takes_any_text: bool = False
    usual: Sequence[str] = ()
    """The keys that chance picks among, if not all."""


Steps: TypeAlias = Generator[Step, str, None]


def steps(ctx: Context, sheet: Character) -> Steps:
    names = [name for name in offered.NAMES if not by_name(ctx, name)][:3]
    suggested = _numbered({name: name for name in names})
    sheet.name = yield Step("name", phrase("create-name"), suggested, phrase("create-intro"), takes_any_text=True)
    clan = yield from _clan(ctx, sheet)
    road = yield from _road(ctx, sheet)
    yield from _personality(ctx, sheet)
    yield from _attributes(ctx, sheet)
    yield from _abilities(ctx, sheet)
    hints = join("\n", [_hint(ctx, key) for key in clan.disciplines])
    explanation = [phrase("create-disciplines-explained"), "\n", hints]
    yield from _spread(ctx, sheet, "disciplines", clan.disciplines, offered.DISCIPLINE_SPREAD, explanation)
    backgrounds = [GENERATION, *offered.traits_in("backgrounds")]
    yield from _spread(ctx, sheet, "backgrounds", backgrounds, offered.BACKGROUND_SPREAD)
    yield from _spread(ctx, sheet, "virtues", [*road.virtues, "courage"], offered.VIRTUE_SPREAD)
    yield from _road_rating(ctx, sheet, road)
    yield from _freebies(ctx, sheet)


def _clan(ctx: Context, sheet: Character) -> Generator[Step, str, Clan]:
    clans = {clan.english.lower(): clan for clan in CLANS}
    marked = zip(clans.items(), offered.CLAN_EMOJI, strict=True)
    answers = [Answer(key, emoji, clan.name(ctx.language)) for (key, clan), emoji in marked]
    lines: list[Text] = [[bold(each.label), ": ", phrase(f"create-clan-{each.key}")] for each in answers]
    clan = clans[(yield Step("clan", phrase("create-clan"), answers, join("\n", lines)))]
    sheet.details["clan"] = clan.name(ctx.language)
    return clan


def _road(ctx: Context, sheet: Character) -> Generator[Step, str, Road]:
    roads = {road.english.split()[-1].lower(): road for road in ROADS}
    answers = _numbered({key: road.name(ctx.language).split()[-1] for key, road in roads.items()})
    lines: list[Text] = [[bold(each.label), ": ", phrase(f"create-road-{each.key}")] for each in answers]
    road = roads[(yield Step("road", phrase("create-road"), answers, join("\n", lines)))]
    sheet.details["road"] = road.name(ctx.language)
    return road


def _personality(ctx: Context, sheet: Character) -> Steps:
    archetypes = [ctx.plain(phrase(f"create-archetype-{key}")) for key in offered.ARCHETYPES]
    answers = _numbered({name: name for name in archetypes})
    for key in ("nature", "demeanor"):
        sheet.details[key] = yield Step("personality", phrase(f"create-{key}"), answers, takes_any_text=True)


def _attributes(ctx: Context, sheet: Character) -> Steps:
    """The best Attribute decides which group comes first, and the best of the rest which comes second."""
    left = [key for section in ATTRIBUTE_SECTIONS for key in offered.traits_in(section)]
    for rank, spread in enumerate(offered.ATTRIBUTE_SPREADS):
        best = left[0]
        if len(set(spread)) > 1:
            question, explanation = phrase(f"create-attribute-{rank}"), phrase("create-attributes-explained")
            best = yield Step(
                "attributes", question, _traits(ctx, left), _rated(ctx, sheet, "attribute") or explanation
            )
        group = offered.traits_in(TRAITS[best].section)
        for key, dots in zip(sorted(group, key=lambda key: key != best), spread, strict=True):
            _add(sheet, key, dots)
            left.remove(key)


def _abilities(ctx: Context, sheet: Character) -> Steps:
    left = list(ABILITY_SECTIONS)
    for rank, spread in enumerate(offered.ABILITY_SPREADS):
        section = left[0]
        if len(left) > 1:
            answers = _numbered({each: ctx.plain(phrase(f"section-{each}")) for each in left})
            lines: list[Text] = [[bold(each.label), ": ", phrase(f"create-{each.key}-are")] for each in answers]
            section = yield Step("abilities", phrase(f"create-ability-group-{rank}"), answers, join("\n", lines))
        left.remove(section)
        explanation = phrase("create-abilities-explained", group=phrase(f"section-{section}"), count=len(spread))
        yield from _spread(ctx, sheet, "abilities", offered.traits_in(section), spread, explanation)


def _spread(
    ctx: Context, sheet: Character, stage: str, keys: Sequence[str], spread: Sequence[int], explanation: Text = ""
) -> Steps:
    """Give each number of the spread to another trait. It asks nothing once the order makes no difference."""
    left, given = list(keys), list[str]()
    explanation = explanation or phrase(f"create-{stage}-explained")
    for number, dots in enumerate(spread):
        key, rest = left[0], spread[number:]
        if len(left) > len(rest) or len(set(rest)) > 1:
            question = phrase(f"create-{stage}-dots", dots=dots + sheet.dots(key), left=len(rest))
            key = yield Step(stage, question, _traits(ctx, left), join("\n", [explanation, _ticked(given)]))
        left.remove(key)
        _add(sheet, key, dots)
        given.append(f"{_name(ctx, key)} {sheet.generation if key == GENERATION else sheet.dots(key)}")


def _road_rating(ctx: Context, sheet: Character, road: Road) -> Steps:
    name = road.name(ctx.language).split()[-1]
    answers = _numbered({str(dots): f"{name} {dots}" for dots in range(1, HIGHEST_RATING + 1)})
    question = phrase("create-road-rating", road=road.name(ctx.language))
    usual = list(map(str, offered.USUAL_ROAD_RATINGS))
    rating = yield Step("virtues", question, answers, phrase("create-road-rating-explained"), usual=usual)
    sheet.traits["humanity"] = int(rating)


def _freebies(ctx: Context, sheet: Character) -> Steps:
    bought: list[str] = []
    while purchases := _purchases(sheet, left := budget_of(sheet).freebies_left):
        labels = {key: _raised(ctx, sheet, key, dots) for key, dots in purchases.items()}
        explanation = join("\n", [phrase("create-freebies-explained", **PRICES), _ticked(bought)])
        key = yield Step("freebies", phrase("create-freebies", left=left), _numbered(labels), explanation)
        _add(sheet, key, purchases[key])
        bought.append(labels[key])


def _purchases(sheet: Character, points: int) -> dict[str, int]:
    """What these points can raise, and by how many dots: the things that the character is already good at."""
    best = [max(offered.traits_in(section), key=sheet.dots) for section in ATTRIBUTE_SECTIONS]
    sections = ("disciplines", "backgrounds")
    held = {section: [key for key in offered.traits_in(section) if sheet.dots(key)] for section in sections}
    purchases = {
        key: 1
        for key in (*held["disciplines"], *best, *held["backgrounds"])
        if sheet.dots(key) < sheet.trait_maximum and PRICES[TRAITS[key].group] <= points
    }
    if sheet.generation > LOWEST_GENERATION and PRICES["background"] <= points:
        purchases[GENERATION] = 1
    if willpower := min(WILLPOWER_AT_ONCE, HIGHEST_RATING - sheet.dots("willpower"), points // PRICES["willpower"]):
        purchases["willpower"] = willpower
    return purchases


def _add(sheet: Character, key: str, dots: int) -> None:
    if key == GENERATION:
        sheet.generation -= dots
    else:
        sheet.traits[key] = sheet.dots(key) + dots


def _raised(ctx: Context, sheet: Character, key: str, dots: int) -> str:
    return f"{_name(ctx, key)} {sheet.generation - dots if key == GENERATION else sheet.dots(key) + dots}"


def _name(ctx: Context, key: str) -> str:
    return ctx.plain(phrase("label-generation")) if key == GENERATION else TRAITS[key].name(ctx.language)


def _hint(ctx: Context, key: str) -> Text:
    return [bold(_name(ctx, key)), ": ", phrase(f"create-discipline-{key}")]


def _rated(ctx: Context, sheet: Character, group: str) -> str:
    return _ticked([f"{_name(ctx, key)} {dots}" for key, dots in sheet.traits.items() if TRAITS[key].group == group])


def _ticked(chosen: Sequence[str]) -> str:
    return f"✔️ {', '.join(chosen)}" if chosen else ""


def _traits(ctx: Context, keys: Sequence[str]) -> list[Answer]:
    return _numbered({key: _name(ctx, key) for key in keys})


def _numbered(labels: Mapping[str, str]) -> list[Answer]:
    return [Answer(key, emoji, label) for emoji, (key, label) in zip(NUMBERS, labels.items(), strict=False)]
