"""Telegram's part of `senescal doctor`. It never polls, which would cut off a running bot."""

from telegram import Bot

from senescal.adapter import Finding, SetupError, Unavailable
from senescal_telegram._errors import account_errors
from senescal_telegram._login import log_in
from senescal_telegram._settings import TelegramSettings


async def diagnose(settings: TelegramSettings) -> list[Finding]:
    try:
        async with await log_in(settings) as bot:
            return [Finding(f"Logged in as @{bot.username}."), *_group_findings(bot), await _webhook(bot)]
    except SetupError as error:
        return [Finding("Cannot log in.", str(error), fatal=True)]
    except Unavailable as error:
        remedy = "Check this machine's connection, and SENESCAL_TELEGRAM__API_URL if it is set."
        return [Finding(f"Cannot reach Telegram ({error}).", remedy, fatal=True)]


def _group_findings(bot: Bot) -> list[Finding]:
    if bot.can_read_all_group_messages:
        privacy = Finding("Privacy mode is off, so group chat can be relayed.")
    else:
        privacy = Finding(
            "Privacy mode is on, so the bot misses group chat and some commands.",
            "Make the bot an admin of each group, or send /setprivacy to @BotFather, choose Disable, "
            "and remove the bot from its groups and add it again.",
        )
    if bot.can_join_groups:
        return [privacy]
    remedy = "Send /setjoingroups to @BotFather and choose Enable."
    return [privacy, Finding("The bot cannot be added to groups.", remedy)]


async def _webhook(bot: Bot) -> Finding:
    with account_errors():
        webhook = await bot.get_webhook_info()
    if not webhook.url:
        return Finding("No webhook is set.")
    return Finding(
        "A webhook is set, so another program gets this bot's messages.",
        "Stop that program, then open https://api.telegram.org/bot<token>/deleteWebhook with your token.",
        fatal=True,
    )
