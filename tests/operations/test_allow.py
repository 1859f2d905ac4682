"""SENESCAL_ALLOW, on both networks."""

from tests.support.servers.bot import matrix_settings
from tests.support.servers.waiting import wait_until


def test_on_telegram_only_those_allowed_bring_the_bot_in(here, api, telegram):
    ana, bo, guest, eve = api.user("Ana", "Ana_X"), api.user("Bo"), api.user("Guest"), api.user("Eve", "eve")
    with here.bot(telegram | {"SENESCAL_ALLOW": f"@ana_x, telegram:{bo.id}, matrix:eve"}) as bot:
        api.say(api.group("Stranger's", eve), eve, "/antorcha")
        api.say(eve, eve, "/antorcha")
        welcome = [api.group("Ana's", ana), api.group("Bo's", bo)]
        for group in welcome:
            api.ask(group, guest, "/antorcha", "Antorchas: 1")
        api.ask(guest, guest, "/mesa usar 1", "Ana's")
        api.kick_bot(welcome[0])
        api.add_bot(welcome[0], eve)
        api.ask(welcome[0], guest, "/antorcha", "Antorchas: 2")
        unnamed = api.group("Anonymous", ana, kind="group", add_bot=False)
        api.add_bot(unnamed, anonymously=True)
        api.ask(unnamed, ana, "/antorcha", "Antorchas: 1")
        welcome += [unnamed, api.migrate(unnamed)]
        api.ask(welcome[-1], guest, "/antorcha", "Antorchas: 2")
        wait_until(lambda: not here.on_store(lambda store: store.members("inboxes:telegram")), "the inboxes to empty")
        assert bot.stop() == 0
    assert {message.chat.id for message in api.sent()} == {*(group.id for group in welcome), guest.id}
    assert len(here.run("table", "list").splitlines()[1:]) == 3


def test_on_matrix_an_account_or_a_whole_server_is_allowed(here, synapse, account, new_player):
    ana, eve, matrix = new_player("ana"), new_player("eve"), matrix_settings(synapse, account)
    with here.bot(matrix | {"SENESCAL_ALLOW": f"{ana.id} example.org"}) as bot:
        declined = eve.create_room("Stranger's", invite=[account.id])
        eve.wait_for_member(declined, account.id, "leave")
        room = ana.create_room("Ana's", invite=[account.id, eve.id])
        eve.join(room)
        eve.wait_for_member(room, account.id)
        eve.say(room, "!antorcha")
        eve.wait_for(room, "Antorchas: 1")
        assert eve.messages(declined) == []
        assert bot.stop() == 0
    with here.bot(matrix | {"SENESCAL_ALLOW": "localhost"}):
        eve.invite(declined, account.id)
        eve.wait_for_member(declined, account.id)
        eve.say(declined, "!antorcha")
        eve.wait_for(declined, "Antorchas: 1")
