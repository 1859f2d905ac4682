"""What the buttons of `/crear` offer. Anything else can be typed."""

from senescal_characters._rules.traits import TRAITS

NAMES = ("Inés", "Rodrigo", "Sancha", "Beltrán", "Elvira", "Yusuf", "Jimena", "Odón", "Miriam", "Gonzalo", "Urraca")
CLAN_EMOJI = "🗡🔥💀🐺🌑🌀🐀🎭🐍🌹🔮🐉👑💰"
"""In the order of `CLANS`."""
ARCHETYPES = (
    "autocrat",
    "bravo",
    "caregiver",
    "conniver",
    "fanatic",
    "gallant",
    "judge",
    "loner",
    "rebel",
    "survivor",
)
USUAL_ROAD_RATINGS = (5, 6, 7)

# Each spread adds up to its share of the budget. A fixed one takes a tap for a trait, and not one for a dot.
ATTRIBUTE_SPREADS = ((3, 2, 2), (3, 1, 1), (1, 1, 1))
ABILITY_SPREADS = ((3, 3, 3, 2, 2), (3, 2, 2, 2), (3, 2))
DISCIPLINE_SPREAD = (2, 1, 1)
BACKGROUND_SPREAD = (3, 2)
VIRTUE_SPREAD = (3, 2, 2)

_LEFT_OUT = {"streetwise", "dodge", "firearms", "drive", "larceny", "science", "finance", "computer", "technology"}
_LEFT_OUT |= {"fame"}


def traits_in(section: str) -> list[str]:
    """The keys of a section's traits that suit the Dark Ages."""
    return [key for key, trait in TRAITS.items() if trait.section == section and key not in _LEFT_OUT]
