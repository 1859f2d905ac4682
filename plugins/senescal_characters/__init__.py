"""Characters: their traits, sheets and health, and who plays them."""

from senescal_characters import (
    _commands,  # noqa: F401 - for their commands and hooks
    _upkeep,  # noqa: F401 - for its hook
)
from senescal_characters._character import Character, DamageKind, clan_disciplines, clan_of
from senescal_characters._checks import check_trait
from senescal_characters._create import command as _crear  # noqa: F401 - for their commands and hooks
from senescal_characters._hooks import (
    CharacterMoved,
    CharacterRemoved,
    Equipment,
    Fitness,
    Rating,
    Spotlight,
    Status,
    StatusLines,
    Wait,
    fitness,
    marks,
    rating,
)
from senescal_characters._lineage import Clan, Road
from senescal_characters._lore import TRAITS, Lore, matching_traits
from senescal_characters._names import reference
from senescal_characters._portraits import Portrait, portrait_of, speak
from senescal_characters._roster import (
    actor,
    called,
    choice_for,
    find_actor,
    in_a_group,
    player_characters,
    require_control,
)
from senescal_characters._sheet.approval import SHEETS
from senescal_characters._status import NotNow, guarded, health_line, is_guarded, named, require_able
from senescal_characters._traits import Trait
from senescal_characters.parameters import (
    expand_list,
    find_character,
    find_trait,
    listed_characters,
    read_amount,
    read_damage_kind,
    split_character,
    split_characters,
    split_named,
)

__all__ = [
    "SHEETS",
    "TRAITS",
    "Character",
    "CharacterMoved",
    "CharacterRemoved",
    "Clan",
    "DamageKind",
    "Equipment",
    "Fitness",
    "Lore",
    "NotNow",
    "Portrait",
    "Rating",
    "Road",
    "Spotlight",
    "Status",
    "StatusLines",
    "Trait",
    "Wait",
    "actor",
    "called",
    "check_trait",
    "choice_for",
    "clan_disciplines",
    "clan_of",
    "expand_list",
    "find_actor",
    "find_character",
    "find_trait",
    "fitness",
    "guarded",
    "health_line",
    "in_a_group",
    "is_guarded",
    "listed_characters",
    "marks",
    "matching_traits",
    "named",
    "player_characters",
    "portrait_of",
    "rating",
    "read_amount",
    "read_damage_kind",
    "reference",
    "require_able",
    "require_control",
    "speak",
    "split_character",
    "split_characters",
    "split_named",
]
