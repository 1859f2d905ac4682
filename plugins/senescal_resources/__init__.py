"""Blood, Willpower, Humanity and experience, and the nights and scenes that they turn on."""

from senescal_resources import (  # noqa: F401 - for their commands and hooks  # noqa: F401 - for their commands and hooks
    _blood,
    _downtime,
    _experience,
    _humanity,
    _inventory,
    _nights,
    _rituals,
    _vessels,
    _willpower,
)
from senescal_resources._costs import power_cost, read_power, spend_blood, spend_willpower, use_power
from senescal_resources._dates import date_text, today
from senescal_resources._hooks import (
    BloodCost,
    BloodPassed,
    BloodSpent,
    DisciplinePaid,
    Drink,
    NightBegan,
    SceneEnded,
    TimePassed,
)
from senescal_resources._records import night_number, scene_title

__all__ = [
    "BloodCost",
    "BloodPassed",
    "BloodSpent",
    "DisciplinePaid",
    "Drink",
    "NightBegan",
    "SceneEnded",
    "TimePassed",
    "date_text",
    "night_number",
    "power_cost",
    "read_power",
    "scene_title",
    "spend_blood",
    "spend_willpower",
    "today",
    "use_power",
]
