import pytest
from hypothesis import given
from hypothesis import strategies as st

from senescal._model import records
from senescal.testing import Table

WORDS = "+2 -1 3 0 dados dice a fuerza Sigilo dificultad turnos letal por turno arma garras noche no actúa , , :"


@pytest.fixture
def marta(table):
    marta = table.seat("marta", narrator=True)
    marta.say("/ficha nueva Yodok: Fuerza 3")
    return marta


def test_a_character_holds_thirty(marta):
    assert [marta.say(f"/efecto Yodok Marca {number}:").ok for number in range(31)] == [True] * 30 + [False]
    assert marta.say("/efecto Yodok Marca 3: +1 dado").ok


def test_a_roll_reads_nobody_elses_effects(marta, monkeypatch):
    parsed, real = [], records.decode
    monkeypatch.setattr(records, "decode", lambda kind, text: parsed.append(kind) or real(kind, text))
    counts = []
    for line in ("/pnj 50 Rata", "/efecto las ratas Peste: -1 dado"):
        assert marta.say(line).ok
        parsed.clear()
        marta.say("/t fuerza")
        counts.append(len(parsed))
    assert 0 < counts[0] == counts[1]


def test_any_parts_are_set_or_refused():
    with Table(limits={"commands_per_minute": 10**6}) as table:
        marta = table.seat("marta", narrator=True)
        marta.say("/ficha nueva Yodok: Fuerza 3")

        @given(st.lists(st.sampled_from(WORDS.split()), max_size=6))
        def check(words):
            reply = marta.say(f"/efecto Yodok Prueba: {' '.join(words)}")
            assert reply.text.startswith("✨" if reply.ok else "⛔")

        check()
