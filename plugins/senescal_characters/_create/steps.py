"""The questions of `/crear`, in order. Each generator yields a step, is sent its answer, and writes it on the sheet."""

from collections.abc import Generator, Sequence
from typing import NamedTuple, TypeAlias

from senescal import Context, Text, bold, join, phrase
from senescal.grammar import in_language
from senescal_characters._character import HIGHEST_RATING, Character, clan_of
from senescal_characters._lineage import Clan, Road
from senescal_characters._lore import TRAITS, known
from senescal_characters._roster import called
from senescal_characters._sheet.budget import ABILITY_SECTIONS, ATTRIBUTE_SECTIONS, PRICES, budget_of

STAGES = "name clan road personality attributes abilities disciplines backgrounds virtues freebies".split()  # noqa: SIM905
# A question has 20 buttons at most, and two of them are "random" and "back".
EMOJI = (*(f"{digit}\ufe0f\u20e3" for digit in range(1, 10)), *"🔟🔴🟠🟡🟢🔵🟣🟤⚫")
CLAN_EMOJI = (*"🗡🔥💀🐺🌑🌀🐀🎭🐍🌹🔮🐉👑💰", *EMOJI[-4:])
"""In the order of the built-in clans, and then for those that plugins add."""
NAMES = ("Inés", "Rodrigo", "Sancha", "Beltrán", "Elvira", "Yusuf", "Jimena", "Odón", "Miriam", "Gonzalo", "Urraca")
# These names are not in the catalogues, because a table of either language accepts both.
ARCHETYPES = """Autócrata/Autocrat Bravucón/Bravo Protector/Caregiver Confabulador/Conniver Fanático/Fanatic
    Galán/Gallant Juez/Judge Solitario/Loner Rebelde/Rebel Superviviente/Survivor"""
GROUPS = {"talents": "Talentos/Talents", "skills": "Técnicas/Skills", "knowledges": "Conocimientos/Knowledges"}
MODERN = {"streetwise", "dodge", "firearms", "drive", "larceny", "science", "finance", "computer", "technology", "fame"}
GENERATION = "generation"
LOWEST_GENERATION = 8
WILLPOWER_AT_ONCE = 3
USUAL_ROAD_RATINGS = ("5", "6", "7")
ROAD_RATINGS = (7, 6, 5, 4, 3, 2, 1, 8, 9, 10)
"""The most usual first."""

# Each spread adds up to its share of the budget. Fixed spreads need one tap per trait instead of one per dot.
ATTRIBUTE_SPREADS = ((3, 2, 2), (3, 1, 1), (1, 1, 1))
ABILITY_SPREADS = ((3, 3, 3, 2, 2), (3, 2, 2, 2), (3, 2))
DISCIPLINE_SPREAD = (2, 1, 1)
BACKGROUND_SPREAD = (3, 2)
VIRTUE_SPREAD = (3, 2, 2)


class Answer(NamedTuple):
    key: str
    label: str
    names: Sequence[str] = ()
    """What may be typed for it."""
    rating: int | None = None


class Step(NamedTuple):
    stage: str
    question: Text
    answers: Sequence[Answer]
    explanation: Text = ""
    text_for: str = ""
    """The field that it asks for, if any text is a valid answer."""
    emoji: Sequence[str] = EMOJI
    """One for each button. Any further answers can only be typed."""
    usual: Sequence[str] = ()
    """The keys that chance picks among, if not all."""

    @property
    def is_a_scale(self) -> bool:
        """Whether its answers are numbers."""
        return any(each.key.isdecimal() for each in self.answers)


Steps: TypeAlias = Generator[Step, str, None]


def steps(ctx: Context, sheet: Character) -> Steps:
    names = [Answer(name, name) for name in NAMES if not called(ctx, name)][:3]
    sheet.name = yield Step("name", phrase("create-name"), names, phrase("create-intro"), text_for="name")
    clan = yield from _clan(ctx, sheet)
    road = yield from _road(ctx, sheet)
    yield from _personality(ctx, sheet)
    yield from _attributes(ctx, sheet)
    yield from _abilities(ctx, sheet)
    hints = _described(ctx, {TRAITS[key].name(ctx.language): TRAITS[key].description for key in clan.disciplines})
    explanation = [phrase("create-disciplines-explained"), "\n", hints]
    yield from _spread(ctx, sheet, "disciplines", clan.disciplines, DISCIPLINE_SPREAD, explanation)
    backgrounds = [GENERATION, *_traits_in("backgrounds")]
    yield from _spread(ctx, sheet, "backgrounds", backgrounds, BACKGROUND_SPREAD)
    yield from _spread(ctx, sheet, "virtues", [*road.virtues, "courage"], VIRTUE_SPREAD)
    yield from _road_rating(ctx, sheet, road)
    yield from _freebies(ctx, sheet, road)


def _clan(ctx: Context, sheet: Character) -> Generator[Step, str, Clan]:
    clans = {clan.name("en").lower(): clan for clan in known().clans}
    answers = [Answer(key, clan.name(ctx.language), clan.names) for key, clan in clans.items()]
    lines = _described(ctx, {each.label: clans[each.key].description for each in answers})
    clan = clans[(yield Step("clan", phrase("create-clan"), answers, lines, emoji=CLAN_EMOJI))]
    sheet.details["clan"] = clan.name(ctx.language)
    return clan


def _road(ctx: Context, sheet: Character) -> Generator[Step, str, Road]:
    roads = {road.name("en").split()[-1].lower(): road for road in known().roads}
    answers = [Answer(key, road.name(ctx.language).split()[-1], (*road.names, key)) for key, road in roads.items()]
    lines = _described(ctx, {each.label: roads[each.key].description for each in answers})
    road = roads[(yield Step("road", phrase("create-road"), answers, lines))]
    sheet.details["road"] = road.name(ctx.language)
    return road


def _described(ctx: Context, descriptions: dict[str, tuple[str, ...]]) -> Text:
    return join(
        "\n", [[bold(name), ": ", in_language(each, ctx.language)] for name, each in descriptions.items() if each]
    )


def _personality(ctx: Context, sheet: Character) -> Steps:
    answers = [_bilingual(ctx, names) for names in ARCHETYPES.split()]
    for key in ("nature", "demeanor"):
        sheet.details[key] = yield Step("personality", phrase(f"create-{key}"), answers, text_for=key)


def _attributes(ctx: Context, sheet: Character) -> Steps:
    """The best Attribute decides which group comes first, and the best of the rest which comes second."""
    lacks = clan.lacks if (clan := clan_of(sheet)) else ""
    left = [key for section in ATTRIBUTE_SECTIONS for key in _traits_in(section) if key != lacks]
    for rank, spread in enumerate(ATTRIBUTE_SPREADS):
        best = left[0]
        if len(set(spread)) > 1:
            rated = _ticked([f"{_trait(ctx, key).label} {dots}" for key, dots in sheet.traits.items()])
            answers = [_trait(ctx, key, sheet.dots(key) + spread[0]) for key in left]
            explanation = rated or phrase("create-attributes-explained")
            best = yield Step("attributes", phrase(f"create-attribute-{rank}"), answers, explanation)
        group = sorted((key for key in _traits_in(TRAITS[best].section) if key != lacks), key=lambda key: key != best)
        for key, dots in zip(group, spread, strict=False):
            _add(sheet, key, dots)
            left.remove(key)
        for _ in range(sum(spread[len(group) :])):  # The dots of an Attribute that the clan lacks go to the others.
            _add(sheet, min(group, key=sheet.dots), 1)


def _abilities(ctx: Context, sheet: Character) -> Steps:
    left = list(ABILITY_SECTIONS)
    for rank, spread in enumerate(ABILITY_SPREADS):
        section = left[0]
        if len(left) > 1:
            answers = [_bilingual(ctx, GROUPS[each], each) for each in left]
            lines: list[Text] = [[bold(each.label), ": ", phrase(f"create-{each.key}-are")] for each in answers]
            section = yield Step("abilities", phrase(f"create-ability-group-{rank}"), answers, join("\n", lines))
        left.remove(section)
        explanation = phrase("create-abilities-explained", group=phrase(f"section-{section}"), count=len(spread))
        yield from _spread(ctx, sheet, "abilities", _traits_in(section), spread, explanation)


def _spread(
    ctx: Context, sheet: Character, stage: str, keys: Sequence[str], spread: Sequence[int], explanation: Text = ""
) -> Steps:
    """Give each number of the spread to a different trait. Stop asking when only one result is possible."""
    left, given = list(keys), list[str]()
    explanation = explanation or phrase(f"create-{stage}-explained")
    for number, dots in enumerate(spread):
        key, rest = left[0], spread[number:]
        if len(left) > len(rest) or len(set(rest)) > 1:
            rating = dots + sheet.dots(key)
            question, answers = phrase(f"create-{stage}-dots", dots=rating), [_trait(ctx, key, rating) for key in left]
            key = yield Step(stage, question, answers, _ticked(given) or explanation)
        left.remove(key)
        _add(sheet, key, dots)
        given.append(f"{_trait(ctx, key).label} {_rating(sheet, key)}")


def _road_rating(ctx: Context, sheet: Character, road: Road) -> Steps:
    name, names = road.name(ctx.language).split()[-1], road.names
    answers = [Answer(str(dots), f"{name} {dots}", names, dots) for dots in ROAD_RATINGS]
    question = phrase("create-road-rating", road=road.name(ctx.language))
    explanation, emoji = phrase("create-road-rating-explained"), "🕯🌗🌘"
    rating = yield Step("virtues", question, answers, explanation, emoji=emoji, usual=USUAL_ROAD_RATINGS)
    sheet.traits["humanity"] = int(rating)


def _freebies(ctx: Context, sheet: Character, road: Road) -> Steps:
    bought: list[str] = []
    while True:
        purchases = _purchases(sheet, road, left := budget_of(sheet).freebies_left)
        best = [max(_traits_in(section), key=sheet.dots) for section in ATTRIBUTE_SECTIONS]
        strengths = [*_held(sheet, "disciplines"), *best, *_held(sheet, "backgrounds"), GENERATION, "willpower"]
        # Only these keep the step open. Stored answers depend on where it ends, and edits can spend what is left.
        if not (usual := [key for key in strengths if key in purchases]):
            return
        abilities = sorted(_held(sheet, *ABILITY_SECTIONS), key=sheet.dots, reverse=True)
        buttons = [key for key in (*usual, *abilities) if key in purchases]
        raised = [
            _trait(ctx, key, _rating(sheet, key, purchases[key])) for key in dict.fromkeys([*buttons, *purchases])
        ]
        answers = [each._replace(label=f"{each.label} {each.rating}") for each in raised]
        explanation = _ticked(bought) or phrase("create-freebies-explained", **PRICES)
        question = phrase("create-freebies", left=left)
        key = yield Step("freebies", question, answers, explanation, emoji=EMOJI[: len(buttons)], usual=usual)
        _add(sheet, key, purchases[key])
        bought += [each.label for each in answers if each.key == key]


def _purchases(sheet: Character, road: Road, points: int) -> dict[str, int]:
    """Everything that these points can raise, and by how many dots."""
    keys = [key for key, trait in TRAITS.items() if trait.group not in ("virtue", "rating", "resource")]
    keys = [key for key in keys if not ((clan := clan_of(sheet)) and clan.lacks == key)]
    purchases = {
        key: 1
        for key in (*keys, *road.virtues, "courage")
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


def _rating(sheet: Character, key: str, added: int = 0) -> int:
    return sheet.generation - added if key == GENERATION else sheet.dots(key) + added


def _traits_in(section: str) -> list[str]:
    return [key for key, trait in TRAITS.items() if trait.section == section and key not in MODERN]


def _held(sheet: Character, *sections: str) -> list[str]:
    return [key for key, trait in TRAITS.items() if trait.section in sections and sheet.dots(key)]


def _trait(ctx: Context, key: str, rating: int | None = None) -> Answer:
    if not (trait := TRAITS.get(key)):
        return _bilingual(ctx, "Generación/Generation", key)._replace(rating=rating)
    return Answer(key, trait.name(ctx.language), trait.names, rating)


def _bilingual(ctx: Context, names: str, key: str = "") -> Answer:
    spanish, english = names.split("/")
    label = english if ctx.language == "en" else spanish
    return Answer(key or label, label, (spanish, english))


def _ticked(chosen: Sequence[str]) -> str:
    return f"✓ {', '.join(chosen)}" if chosen else ""
