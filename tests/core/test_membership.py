"""What a person reaches from their private chat follows the rooms that they are in now."""

import pytest

from senescal._store.keys import new_id
from senescal.adapter import Left, Place, Said, Sender, Span, Unreadable


@pytest.fixture
def marta(table):
    narrator = table.seat("marta", narrator=True)
    link(narrator, "norte")
    return narrator


def link(narrator, room, made_in="main"):
    code = narrator.say("/vincular", room=made_in).event("link_code")["code"]
    narrator.say(f"/vincular {code}", room=room)
    assert narrator.say("/vincular aceptar", room=made_in).ok


def arrive(table, kind, room, ago=0, **fields):
    local = table._local
    return local._run(local._play([kind(id=new_id(), place=Place(room), at=local._engine.clock() - ago, **fields)]))


def write(table, name, room, *spans, message_id="1", **fields):
    return arrive(table, Said, room, message_id=message_id, sender=Sender(name, name), spans=spans, **fields)


def test_a_narrator_who_has_left_is_sent_no_more_secrets(table, marta):
    ana, _ = table.seat("ana"), table.seat("nico")
    marta.say("/narrador nico")
    assert ana.say("/secreta 3", room="ana").text_in("nico")
    arrive(table, Left, "main", account="nico")
    secret = ana.say("/secreta 3", room="ana")
    assert (bool(secret.text_in("marta")), secret.text_in("nico")) == (True, "")


def test_a_private_chat_does_not_act_in_a_channel_that_was_left(table, marta):
    marta.say("/canal nuevo Cripta", room="norte")
    eva = table.seat("eva")
    eva.say("/t 1 # abajo", room="norte")
    arrive(table, Left, "norte", account="eva")
    assert {each.room for each in eva.say("/t 1", room="eva").messages} == {"main", "eva", "marta"}
    assert "abajo" not in eva.say("/historial", room="eva").text


def test_a_private_chat_acts_in_the_channel_that_its_room_joined(table, marta):
    write(table, "eva", "sur", Span("hola"))
    marta.say("/canal nuevo Cripta", room="norte")
    link(marta, "sur", made_in="norte")
    reply = table._local.say("eva", "/t 1", "eva")
    assert {each.room for each in reply.messages} == {"norte", "sur", "eva", "marta"}


def test_a_message_from_before_leaving_does_not_bring_someone_back(table, marta):
    eva = table.seat("eva")
    arrive(table, Left, "main", account="eva")
    marta.say("/t 3 # sin eva")
    arrive(table, Unreadable, "main", ago=20, sender=Sender("eva", "eva"))
    assert "sin eva" not in eva.say("/historial", room="eva").text
    assert "eva" not in marta.say("/mesa").text


def test_one_who_left_while_unlinked_can_return(table, marta):
    write(table, "eva", "norte", Span("hola"))
    marta.say("/desvincular norte")
    arrive(table, Left, "norte", account="eva")
    link(marta, "norte")
    write(table, "eva", "norte", Span("he vuelto"), message_id="2")
    assert "psst" in table._local.say("eva", "/susurrar psst", "eva").text_in("marta")


def test_an_edit_does_not_send_an_old_line_to_a_new_audience(table, marta):
    marta.say("/cronica si")
    marta.say("/canal nuevo Cripta", room="norte")
    write(table, "eva", "norte", Span("Lo matamos al alva"))
    marta.say("/canal principal", room="norte")
    assert not write(table, "eva", "norte", Span("Lo matamos al alba"), edited=True).messages
    assert b"matamos" not in marta.say("/cronica").messages[0].file.data
    assert b"matamos al alba" in marta.say("/cronica", room="marta").messages[0].file.data


def test_only_the_mention_that_is_the_name_counts(table, marta):
    table.seat("ana"), table.seat("eva")
    spans = [Span("Gracias, "), Span("Eva", mention="eva"), Span("\n/narrador "), Span("Ana María", mention="ana")]
    assert "ana narra" in write(table, "marta", "main", *spans).text


def test_a_reply_to_a_deleted_tables_result_undoes_nothing(table):
    marta = table.seat("marta", narrator=True)
    old = marta.say("/t 3").messages[0]
    for line in ("/mesa borrar", "/mesa borrar confirmar", "/narrador", "/ficha nueva Yodok"):
        marta.say(line)
    assert not marta.say("/deshacer", reply_to=old).ok


@pytest.mark.parametrize("styles", [(), ("spoiler",)])
def test_a_message_of_endless_formatting_crosses_in_few_parts(table, marta, styles):
    reply = write(table, "eva", "main", Span("a\n" * 2000, styles, link="https://example.org/" + "x" * 1900))
    assert len(reply.messages) < 4
    assert sum(each.text.partition(":")[2].count("a") for each in reply.messages) == 2000
    assert all(each._post.spans[-1].styles == styles for each in reply.messages)
