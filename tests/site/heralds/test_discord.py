# ruff: noqa: F811
import pytest
from django.db import transaction

from campaign_site.heralds.discord import length, pack, plain
from campaign_site.heralds.models import Webhook
from tests.site.campaigns import Table
from tests.site.heralds.stand_ins import TOKEN, WEBHOOK, at, channel, fresh_mail, prefer  # noqa: F401
from tests.site.hiding import HIDDEN, change_legion
from tests.site.umpiring import rule


@pytest.fixture
def table(at, channel):
    table = Table()
    table.umpire.post("heralds:webhook", address=f" {WEBHOOK}\n")
    [first] = channel.hears()
    assert f"Turn 1 closes <t:{int(table.turn.deadline.timestamp())}:F>" in first
    return table


def test_public_news_is_posted_once_and_an_undo_corrected(table, channel):
    table.france.march("guard", "ulm")
    table.france.ready()
    assert channel.hears() == []
    table.close()
    [news] = channel.hears()
    [(path, body)] = channel.requests
    assert path == f"/api/v10/webhooks/123456789012345678/{TOKEN}?wait=true"
    assert body["allowed_mentions"] == {"parse": []}
    assert "Turn 1 has closed" in news and "Ulm" in news and "France" in news
    assert not any(secret in news for secret in ("Guard", "Hussars", "Player"))
    assert channel.hears() == []
    rule(table.umpire, "undo")
    [correction] = channel.hears()
    assert "Correction" in correction and "in turn 1" in correction


def test_only_announcements_to_all_are_posted(table, channel):
    rule(table.umpire, "announce", reason="A spy", readers=["france"])
    assert channel.hears() == []
    rule(table.umpire, "announce", reason="*Snow* " * 250)
    posts = [post for _ in range(4) for post in channel.hears()]
    assert len(posts) > 1 and max(map(length, posts)) <= 2000
    assert "".join(posts).count(r"\*Snow\*") == 250


@pytest.mark.parametrize(
    "address",
    [
        WEBHOOK.replace("https", "http"),
        WEBHOOK.replace("discord.com", "discord.com.example.org"),
        WEBHOOK.replace("discord.com", "discord.com@example.org"),
        WEBHOOK.replace("discord.com", "discord.com:8443"),
        WEBHOOK + "/../../x",
    ],
)
def test_only_discords_own_address_is_accepted(db, address):
    assert "not a Discord webhook" in Table().umpire.post("heralds:webhook", address=address).text
    assert not Webhook.objects.exists()


def test_users_text_stays_text():
    written = plain("@everyone\n# [a](https://b.gg/c) <@1>").replace("\u200b", "·")
    assert written == r"@·everyone \# \[a\]\(https\:\/\/b.·gg\/c\) \<@·1\>"
    messages = pack([plain("*🦅" * 3000)])
    assert "".join(messages) == r"\*🦅" * 3000 and max(map(length, messages)) <= 2000


@pytest.mark.parametrize(
    "answer",
    [
        (429, {}, {"retry_after": 3599.5, "global": False}),
        (429, {"Retry-After": "3599"}, "<html>"),
        (200, {"X-RateLimit-Remaining": "0", "X-RateLimit-Reset-After": "3599.5"}, {}),
    ],
)
def test_rate_limits_are_waited_out(table, channel, at, answer):
    channel.answers.append(answer)
    for expected in (1, 0):
        table.close()
        assert len(channel.hears()) == expected
        at(0.99)
    at(1)
    assert "Turn 2 has closed" in channel.hears()[0]


def test_a_redirect_is_not_followed_and_a_dead_webhook_is_switched_off(table, channel, at, caplog):
    channel.answers += [(307, {"Location": "/elsewhere"}, {}), (404, {}, {"code": 10015})]
    table.close()
    for hour, expected in enumerate((1, 1, 0)):
        at(hour)
        assert len(channel.hears()) == expected
    pages = [table.umpire.read(page) for page in ("umpire:console", "heralds:webhook")]
    assert all("switched off" in page for page in pages)
    assert "404" in caplog.text and TOKEN not in caplog.text + "".join(pages)
    assert table.france.get("heralds:webhook").status_code == 403
    assert table.france.post("heralds:webhook", remove="").status_code == 403


def heralded(table, channel, at, meddle):
    """France's reminder, France's digest with its picture, and the channel's posts."""
    with transaction.atomic():
        at(0)
        meddle(table)
        at(36)
        mails = fresh_mail(table.france)
        table.close()
        posts = channel.hears()
        at(44)
        mails += fresh_mail(table.france)
        transaction.set_rollback(True)
    assert [each.subject.split(":")[0] for each in mails] == ["Test campaign", "Daily digest"]
    [picture] = mails[1].attachments
    texts = [(m.subject, m.body, m.alternatives, m.extra_headers) for m in mails]
    return texts, picture.get_payload(), posts


def test_hidden_facts_change_no_reminder_digest_picture_or_post(table, channel, at):
    fresh_mail(table.france)
    prefer(table.france, turns="digest")
    usual = heralded(table, channel, at, lambda table: None)
    assert usual[2]
    for fact, meddle in HIDDEN.items():
        assert heralded(table, channel, at, meddle) == usual, fact
    _, picture, posts = heralded(table, channel, at, change_legion("hussars", men=3_000))
    assert picture != usual[1] and posts == usual[2]
