"""Files in both directions."""

import traceback

import pytest

from senescal.adapter import Attachment, File, Place, Post, Rejected, Span, TooLarge, Unavailable
from tests.support.servers.botapi import Upload, entity

PNG = b"\x89PNG picture"
POLL = {
    "id": "1",
    "question": "¿Jugamos?",
    "options": [],
    "total_voter_count": 0,
    "type": "regular",
    **dict.fromkeys(["is_closed", "is_anonymous", "allows_multiple_answers", "allows_revoting", "members_only"], False),
}
SPOT = {"latitude": 39.85, "longitude": -4.02}


@pytest.fixture
def attach(api, poll, ana, group):
    async def attach(upload=None, **fields):
        api.say(group, ana, file=upload, **fields)
        (said,) = await poll()
        return said.attachment

    return attach


@pytest.fixture
def send(api, adapter, group):
    async def send(file):
        await adapter.send(Place(str(group.id)), Post("t", [Span("Ana", ("bold",))], file=file))
        (message,) = api.sent(group)
        return message

    return send


@pytest.mark.parametrize(
    ("upload", "expected"),
    [
        (Upload("photo", PNG), ("picture", "photo.jpg", "image/jpeg")),
        (Upload("sticker", PNG), ("sticker", "sticker.webp", "image/webp")),
        (Upload("document", PNG, "ficha.csv", "text/csv"), ("file", "ficha.csv", "text/csv")),
        (Upload("voice", PNG), ("voice", "voice.ogg", "audio/ogg")),
        (Upload("audio", PNG, "coro.m4a", "audio/mp4"), ("audio", "coro.m4a", "audio/mp4")),
        (Upload("video", PNG), ("video", "video.mp4", "video/mp4")),
        (Upload("video_note", PNG), ("video", "video.mp4", "video/mp4")),
        (Upload("animation", PNG, "risa.mp4"), ("video", "risa.mp4", "video/mp4")),
    ],
    ids=lambda value: getattr(value, "kind", ""),
)
async def test_each_kind_of_file_can_be_fetched(adapter, attach, upload, expected):
    attachment = await attach(upload)
    assert (attachment.kind, attachment.name, attachment.mime, attachment.size) == (*expected, len(PNG))
    assert await adapter.download(attachment, limit=len(PNG)) == PNG


@pytest.mark.parametrize(
    ("fields", "kind", "name"),
    [
        ({"upload": Upload("sticker", PNG, fields={"is_animated": True})}, "sticker", "🧛"),
        ({"upload": Upload("sticker", PNG, fields={"is_video": True})}, "sticker", "🧛"),
        ({"location": SPOT}, "location", "39.85, -4.02"),
        ({"venue": {"location": SPOT, "title": "Zoco", "address": "Toledo"}}, "location", "Zoco, Toledo"),
        ({"poll": POLL}, "poll", "¿Jugamos?"),
        ({"contact": {"phone_number": "600", "first_name": "Beto"}}, "contact", "Beto"),
        ({"dice": {"emoji": "🎲", "value": 4}}, "dice", "🎲 4"),
    ],
)
async def test_what_cannot_be_fetched_is_described(adapter, attach, fields, kind, name):
    attachment = await attach(**fields)
    assert attachment == Attachment(kind=kind, name=name)
    with pytest.raises(Rejected):
        await adapter.download(attachment, limit=100)


async def test_a_caption_is_the_text(api, poll, ana, group):
    api.say(group, ana, "el mapa", entities=[entity("italic", "el mapa", "mapa")], file=Upload("photo", PNG))
    (said,) = await poll()
    assert said.spans == [Span("el "), Span("mapa", ("italic",))]


async def test_a_file_known_to_be_too_large_is_not_fetched(api, adapter, attach):
    attachment = await attach(Upload("document", b"x" * 101))
    for described in (attachment, attachment.model_copy(update={"size": 0})):
        with pytest.raises(TooLarge):
            await adapter.download(described, limit=100)
    assert (api.calls["getFile"], api.calls["download"]) == (1, 0)


@pytest.mark.parametrize(("size", "limit"), [(500_000, 100), (20_000_001, 10**9)], ids=["ours", "telegrams"])
async def test_a_file_of_unknown_size_stops_at_a_limit(adapter, attach, size, limit):
    attachment = await attach(Upload("document", b"x" * size, fields={"file_size": 0}))
    with pytest.raises(TooLarge):
        await adapter.download(attachment, limit)


@pytest.mark.parametrize("fault", [429, 502, "drop"])
async def test_a_failed_download_shows_no_url_and_can_be_repeated(api, adapter, attach, fault):
    attachment = await attach(Upload("photo", PNG))
    api.fail_next(fault, method="download")
    with pytest.raises(Unavailable) as caught:
        await adapter.download(attachment, limit=100)
    shown = "".join(traceback.format_exception(caught.value))
    assert api.token not in shown
    assert api.url not in shown
    assert await adapter.download(attachment, limit=100) == PNG


@pytest.mark.parametrize(
    ("file", "sent_as"),
    [
        (File("mapa.png", PNG, "image/png", "picture"), "photo"),
        (File("risa.webp", b"RIFF....WEBP", "image/webp", "sticker"), "photo"),
        (File("risa.gif", b"GIF89a", "image/gif", "picture"), "animation"),
        (File("voz.ogg", b"OggS", "audio/ogg", "voice"), "voice"),
        (File("coro.mp3", b"ID3", "audio/mpeg", "audio"), "audio"),
        (File("duelo.mp4", b"ftyp", "video/mp4", "video"), "video"),
        (File("crónica.md", b"# Toledo"), "document"),
        (File("sello.webp", b"RIFF....WEBP", "image/webp"), "document"),
        (File("escudo.svg", b"<svg/>", "image/svg+xml", "picture"), "document"),
        (File("enorme.png", PNG + bytes(10_000_000), "image/png", "picture"), "document"),
    ],
    ids=lambda value: getattr(value, "name", value),
)
async def test_a_file_goes_as_its_kind_or_else_as_a_document(send, file, sent_as):
    message = await send(file)
    assert (message.file.kind, message.file.name, message.file.data) == (sent_as, file.name, file.data)
    assert message.marked("bold") == ["Ana"]


async def test_a_spoiler_is_sent_covered_or_not_at_all(api, send):
    assert (await send(File("cara.png", PNG, "image/png", "picture", spoiler=True))).covered
    for data in (b"<svg/>", PNG + bytes(10_000_000)):
        with pytest.raises((Rejected, TooLarge)):
            await send(File("cara", data, kind="picture", spoiler=True))
    assert api.calls["sendDocument"] == 0


async def test_a_file_over_telegrams_limit_is_not_uploaded(api, send):
    with pytest.raises(TooLarge):
        await send(File("enorme.bin", bytes(50_000_001)))
    assert api.calls["sendDocument"] == 0


async def test_an_outage_is_no_reason_to_send_a_document(api, send):
    api.fail_next("drop")
    with pytest.raises(Unavailable):
        await send(File("mapa.png", PNG, "image/png", "picture"))
    assert api.calls["sendDocument"] == 0


async def test_a_ban_on_files_does_not_close_the_room(send, group):
    group.bot_may_send_files = False
    with pytest.raises(Rejected):
        await send(File("mapa.png", PNG, "image/png", "picture"))


async def test_a_caption_can_be_edited(api, adapter, group):
    place = Place(str(group.id))
    ours = await adapter.send(place, Post("t", [], file=File("mapa.png", PNG, kind="picture")))
    await adapter.edit(place, ours, Post("t", [Span("Toledo", ("bold",))]), caption=True)
    (message,) = api.sent(group)
    assert (message.marked("bold"), message.file.data) == (["Toledo"], PNG)
