"""The least that a bot can be on each network: python -m tests.benchmarks.echo_bots NETWORK ARGUMENTS"""

import asyncio
import logging
import sys


def telegram(url, token):
    from telegram.ext import Application, MessageHandler, filters

    async def echo(update, context):
        await context.bot.send_message(update.effective_chat.id, update.message.text)

    application = Application.builder().token(token).base_url(f"{url}/bot").base_file_url(f"{url}/file/bot").build()
    application.add_handler(MessageHandler(filters.TEXT, echo))
    application.run_polling()


def matrix(url, user, password, folder):
    import nio

    logging.disable(logging.WARNING)  # nio complains of its own device

    async def serve():
        client = nio.AsyncClient(url, user, store_path=folder, config=nio.AsyncClientConfig(encryption_enabled=True))

        async def join(room, event):
            await client.join(room.room_id)

        async def echo(room, event):
            content = {"msgtype": "m.notice", "body": event.body}
            await client.room_send(room.room_id, "m.room.message", content, ignore_unverified_devices=True)

        client.add_event_callback(join, nio.InviteMemberEvent)
        client.add_event_callback(echo, nio.RoomMessageText)
        await client.login(password)
        await client.sync_forever(30_000)

    asyncio.run(serve())


if __name__ == "__main__":
    {"telegram": telegram, "matrix": matrix}[sys.argv[1]](*sys.argv[2:])
