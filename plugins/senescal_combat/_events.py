"""The moments of a fight that other plugins can hear."""

from senescal import Event


class TurnBegan(Event):
    """A turn begins for these fighters, before anyone acts."""

    type: str = "turn_began"
    turn: int
    character_ids: list[str]


class TurnEnded(Event):
    """A turn is over for these fighters."""

    type: str = "turn_ended"
    turn: int
    character_ids: list[str]


class FightEnded(Event):
    """The fight of these characters is over. It includes those who had left."""

    type: str = "fight_ended"
    character_ids: list[str]


class ReadiedFired(Event):
    """What a plugin readied under `tag` is fired, and that plugin resolves it. `text` holds the typed modifiers."""

    type: str = "readied_fired"
    character_id: str
    target_id: str
    tag: str
    text: str


class HitLanded(Event):
    """An attack hit, and any damage has been marked. Narradores only."""

    type: str = "hit"
    character_id: str
    target_id: str
    tags: list[str]
    margin: int
    levels: int
