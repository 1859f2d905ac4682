"""A refusal with buttons."""

from senescal.testing import Table
from tests.support.dropins import drop_in

SOURCE = """
    from senescal import Choice
    class Torches(Record):
        lit: int = 0
    @command("antorcha")
    def torch(ctx):
        ctx.state(Torches).lit += int(ctx.text or 100)
        if not ctx.text:
            ctx.ask_to_choose("¿Cuántas?", [Choice("🔥", "Dos", "/antorcha 2")])
        return ["Arden ", ctx.state(Torches).lit]
"""


def test_it_changes_nothing_and_its_buttons_work_once(tmp_path):
    with Table(plugin_dir=drop_in(tmp_path, torches=SOURCE)) as table:
        ana = table.seat("ana")
        asked = ana.say("/antorcha")
        assert not asked.ok
        assert asked.messages[0].buttons == {"🔥": "Dos"}
        assert "Arden 2" in ana.press("Dos").text
        assert not ana.press("Dos").ok
