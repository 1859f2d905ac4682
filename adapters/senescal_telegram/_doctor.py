"""Check the set-up for `senescal doctor` and `senescal init`, and mend what the bot can."""

from functools import partial

from telegram import Bot

from senescal.adapter import Finding, SetupError, Unavailable
from senescal_telegram._connection import account_errors, log_in
from senescal_telegram._downloads import diagnose_downloads
from senescal_telegram._settings import OFFICIAL_URL, TelegramSettings

_ADD_AGAIN = "remove it from each group and add it again."


async def diagnose(settings: TelegramSettings) -> list[Finding]:
    """It never polls, which would cut off a running bot."""
    try:
        async with await log_in(settings) as bot:
            findings = [Finding(f"Logged in as @{bot.username}."), *_group_findings(bot, settings), await _webhook(bot)]
            return findings if settings.api_url == OFFICIAL_URL else [*findings, await diagnose_downloads(bot)]
    except SetupError as error:
        return [Finding("Cannot log in.", str(error), fatal=True)]
    except Unavailable as error:
        remedy = "Check this machine's connection, and SENESCAL_TELEGRAM__API_URL if it is set."
        return [Finding(f"Cannot reach Telegram ({error}).", remedy, fatal=True)]


def _group_findings(bot: Bot, settings: TelegramSettings) -> list[Finding]:
    if bot.can_read_all_group_messages:
        privacy = Finding("Privacy mode is off, so group chat can be relayed.")
    else:
        privacy = Finding(
            "Privacy mode is on, so the bot misses group chat and some commands.",
            f"Make the bot an admin of each group, or send /setprivacy to @BotFather, choose Disable, and {_ADD_AGAIN}",
            offer="Turn privacy mode off now?",
            mend=partial(_turn_privacy_off, settings),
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


async def _turn_privacy_off(settings: TelegramSettings) -> Finding:
    try:
        async with await log_in(settings) as bot:
            with account_errors():  # The method is newer than the library.
                await bot.do_api_request("setMySettings", {"can_read_all_group_messages": True})
    except Unavailable as error:
        return Finding(f"Privacy mode is still on ({error}).", "Send /setprivacy to @BotFather, and choose Disable.")
    return Finding(f"Privacy mode is off. If the bot is in a group already, {_ADD_AGAIN}")
