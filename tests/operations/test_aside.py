from senescal._store import Transaction


def test_a_record_is_listed_shown_put_back_and_discarded(either):
    either.play("ana> /antorcha")
    assert either.run("aside", "list") == "Nothing is set aside.\n"
    plugin = either.plugins / "torches.py"
    sound = plugin.read_text()
    plugin.write_text(sound.replace("lit: int = 0", "lit: list = []").replace("lit += 1", "lit += [1]"))
    assert "dañado" in either.play("ana> /antorcha")["main"]
    assert "senescal aside list" in either.attempt("doctor").stdout
    name = either.run("aside", "list").split()[0]
    assert either.run("aside", "show", name) == '1:{"lit":1}\n'

    plugin.write_text(sound)
    either.run("aside", "retry", name)
    assert either.play("ana> /antorcha")["main"].endswith("Antorchas: 2.")
    assert "Nothing is set aside as" in either.refuses("aside", "retry", name)
    displaced = either.run("aside", "list").split()[0]
    either.run("aside", "discard", displaced, "--yes")
    assert either.run("aside", "list") == "Nothing is set aside.\n"


def test_an_unreadable_message_from_the_first_release_is_listed_and_stays(here):
    here.play("ana> /antorcha")
    (transaction := Transaction()).append("set-aside:telegram", "roto")
    here.on_store(lambda store: store.commit(transaction))
    listed = here.run("aside", "list")
    assert "incoming  telegram" in listed
    assert "still cannot be read" in here.refuses("aside", "retry", listed.split()[0])
    assert here.run("aside", "list") == listed
