"""What a table or an operator may change."""

from senescal import Limit, Option, hookimpl

AGGRAVATED = Option("agravado", "aggravated", {"no": "no", "reposo": "rest"})
NATURAL_HEALING = Option("curacion_natural", "natural_healing", {"no": "no", "si": "yes"}, recommended="si")
NIGHTS_AT_ONCE = Limit("nights_at_once", 100)
ITEMS = Limit("items", 50)


@hookimpl
def senescal_options() -> list[Option]:
    return [AGGRAVATED, NATURAL_HEALING]


@hookimpl
def senescal_limits() -> list[Limit]:
    return [NIGHTS_AT_ONCE, ITEMS]
