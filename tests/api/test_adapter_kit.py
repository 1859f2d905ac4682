"""The kit fails an adapter that neglects a duty, and the core cuts messages to a network's size."""

import asyncio

import pytest

from examples.tests.test_linechat import PLUGINS, Ana
from senescal import _conformance
from senescal.adapter import units
from senescal.testing import Table, check_network
from tests.support.dropins import drop_in

FAULTS = {
    ("text=plain(post.spans)", "text=plain(post.spans)[:300]"): "longest message",
    ("    shows_pictures = False", "    keeps_a_connection = False"): "dropped connection",
    ('id=message["id"], message_id', 'id=message["text"], message_id'): "a second time",
}


@pytest.mark.parametrize(("change", "duty"), FAULTS.items())
async def test_the_kit_names_the_duty(tmp_path, monkeypatch, change, duty):
    expect = _conformance._expect

    async def without_waiting_long(chat, cause, text, checked):
        monkeypatch.setattr(_conformance, "PATIENCE_SECONDS", 2 if duty in checked else 60)
        await expect(chat, cause, text, checked)

    monkeypatch.setattr(_conformance, "_expect", without_waiting_long)
    folder = drop_in(tmp_path, linechat=(PLUGINS / "linechat.py").read_text("utf-8").replace(*change))
    ana = Ana()
    async with await asyncio.start_server(ana.accept, "127.0.0.1", 0) as server:
        with pytest.raises(AssertionError, match=duty):
            await check_network("linechat", {"port": server.sockets[0].getsockname()[1]}, ana, plugin_dir=folder)
        await ana.drop()


def test_long_answers_are_cut_to_the_networks_size(tmp_path):
    source = """
        from senescal.adapter import Network

        @hookimpl
        def senescal_networks():
            return [Network("console", Settings, print, longest_message=400)]

        @command("largo")
        def long(ctx):
            return "palabra " * 200
    """
    with Table(plugin_dir=drop_in(tmp_path, short=source)) as table:
        texts = [message.text for message in table.seat("ana").say("/largo").messages]
    assert max(map(units, texts)) <= 400
    assert " ".join(texts).split() == ["palabra"] * 200
