import re


def ask_to_join(first, second, **where):
    code = re.search(r"/soy (\w+)", first.say("/soy").text)[1]
    return second.say(f"/soy {code.lower()}", **where)


def test_joined_accounts_share_characters_macros_and_roles(table, marta):
    phone = table.seat("movil")
    marta.say("/ficha nueva Yodok: Fuerza 4")
    marta.say("/macro a = 7")
    phone.say("/macro a = 2")
    ask_to_join(phone, marta)
    assert not phone.say("/t fuerza").ok
    assert phone.press("Aceptar").ok
    assert phone.say("/t fuerza").event("roll")["character"] == "Yodok"
    assert [marta.say(f"/t {name}").event("roll")["pool"] for name in ("a", "a2")] == [2, 7]
    assert phone.say("/pnj Lobo").ok
    assert "Juegan" not in marta.say("/mesa").text


def test_reading_a_code_in_the_room_steals_nothing(table, marta):
    eva = table.seat("eva")
    ask_to_join(marta, eva)
    assert "no es para ti" in eva.press("Aceptar").text
    assert not eva.say("/soy aceptar").ok
    assert marta.say("/soy rechazar").ok
    assert not marta.say("/soy aceptar").ok
    assert not eva.say("/pnj Lobo").ok


def test_an_old_request_to_join_does_not_bring_the_role_back(table, marta):
    ask_to_join(marta, table.seat("eva"))
    marta.say("/narrador eva")
    marta.say("/narrador renunciar")
    assert not marta.press("Aceptar").ok
    assert not marta.say("/pnj Lobo").ok


def test_a_request_to_join_expires(table, marta):
    ask_to_join(marta, table.seat("movil"))
    table.wait(601)
    assert not marta.say("/soy aceptar").ok


def test_private_mail_goes_to_the_account_last_used(table, marta):
    ana, phone = table.seat("ana"), table.seat("movil")
    ask_to_join(ana, phone)
    ana.say("/soy aceptar")
    phone.say("hola")
    assert "corre" in marta.say("/susurrar ana corre", room="marta").text_in("movil")


def test_a_new_narrator_takes_each_recommendation_with_one_tap(table):
    marta = table.seat("marta", admin=True)
    marta.say("/narrador")
    assert "no es para ti" in table.seat("ana").press("Guardar la charla").text
    marta.press("Guardar la charla")
    marta.press("Defensa automática")
    summary = marta.say("/mesa").text
    assert "crónica guarda" in summary
    assert "defensa_por_defecto mejor" in summary


def test_a_link_code_has_no_letters_that_look_alike(marta):
    codes = {marta.say("/vincular").event("link_code")["code"] for _ in range(20)}
    assert len(codes) == 20
    assert all(re.fullmatch(r"[A-Z\d]{8,}", code) and not set(code) & set("0O1IL5S8B2Z") for code in codes)
