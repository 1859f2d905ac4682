"""Stock sheets."""

from senescal_characters._commands.stock import built_in
from senescal_characters._lore import TRAITS


def test_every_stock_sheet_holds_only_known_traits(table):
    marta = table.seat("marta", narrator=True)
    for entry in built_in():
        reply = marta.say(f"/pnj plantilla {entry.names[1]}")
        assert reply.ok, reply.text
        assert reply.event("sheet")["character"] == entry.names[0]
        assert set(reply.event("sheet")["traits"]) <= set(TRAITS)


def test_a_blank_npc_is_offered_its_stock_sheet_while_it_is_blank(table):
    marta = table.seat("marta", narrator=True)
    assert marta.say("/pnj Lobo").event("sheet")["traits"]["strength"] == 1
    assert marta.press("📋").event("sheet")["traits"]["strength"] == 3
    marta.say("/pnj Oso")
    marta.say("/ficha Oso: Fuerza 2")
    assert not marta.press("📋").ok
