"""What a table, or an operator, can change about combat."""

from senescal import Limit, Option

BASHING = Option("contundente", "bashing", {"despues": "after", "antes": "before"})
MORTAL_ARMOUR = Option("armadura_mortal", "mortal_armour", {"no": "no", "si": "yes"})
SEVERAL_ACTIONS = Option("acciones_multiples", "multiple_actions", {"edad_oscura": "dark_ages", "libres": "free"})
DEFENCES = Option("defensas", "defenses", {"libres": "free", "menguantes": "dwindling"})
DEFAULT_DEFENCE = Option("defensa_por_defecto", "default_defense", {"no": "no", "mejor": "best"}, recommended="mejor")
HASTE = Option("apresurar", "hasten", {"fdv": "wp", "gratis": "free"})
BLOOD_CAP = Option("tope_sangre", "blood_cap", {"flexible": "flexible", "estricto": "strict"})
FIRE = Option("fuego", "fire", {"fortalecida": "threshold", "siempre": "always"})
OPTIONS = [BASHING, MORTAL_ARMOUR, SEVERAL_ACTIONS, DEFENCES, DEFAULT_DEFENCE, HASTE, BLOOD_CAP, FIRE]

COMBATANTS = Limit("combatants", 100)
ACTIONS = Limit("actions_per_turn", 10)
LIMITS = [COMBATANTS, ACTIONS]
