from playwright.sync_api import expect

from rules.briefings import SHIPPED
from tests.site.campaigns import Table
from tests.site.press.talking import WATCHING, arrange, say


def test_two_states_talk_and_a_spectator_watches(open_page, shot):
    table = Table(SHIPPED["europe-1805"].build(6, ""), ["france", "austria"], name="Autumn 1805")
    arrange(table, watching=WATCHING, anonymous=True)
    france, austria = open_page(table.france), open_page(table.austria, phone=True)
    austria.goto(table.url("play:game"))
    france.goto(table.url("play:game"))
    france.get_by_role("link", name="Messages").click()
    shot(france, "messages")
    france.get_by_role("link", name="Austria").click()
    france.get_by_label("Your message").fill("Leave **now**, or we meet at ")
    france.get_by_label("Link to a canton").select_option("Vienna")
    france.get_by_role("button", name="Send").click()
    expect(france.locator(".own .said")).to_have_text("Leave now, or we meet at Vienna")
    expect(france.get_by_label("Your message")).to_have_value("")
    france.get_by_label("Your message").fill("Half typed")

    austria.get_by_role("link", name="1 unread").click()
    shot(austria, "messages")
    austria.get_by_role("link", name="France").click()
    austria.get_by_label("Your message").fill("> Leave now\n\nNever. We have:\n- time\n- the Tsar")
    austria.get_by_label("Your message").press("Control+Enter")
    expect(france.locator(".message").last).to_contain_text("Never.")
    expect(france.get_by_label("Your message")).to_have_value("Half typed")
    expect(france.locator(".tab-count")).to_have_text("")
    say(table.austria, "public", "France threatens the peace of Europe.")
    expect(france.locator(".tab-count")).to_have_text("1 unread")
    shot(france, "conversation")
    shot(austria, "conversation")

    austria.get_by_role("link", name="Vienna").click()
    expect(austria.locator("#card")).to_contain_text("Vienna")
    expect(austria.locator("#map .picked").first).to_be_in_viewport()
    shot(austria, "linked")
    austria.goto(table.url("play:about"))
    shot(austria, "more")

    watcher = open_page()
    watcher.goto(austria.get_by_label("Anyone with this link can watch").input_value())
    expect(watcher.locator("#status")).to_contain_text("Watching")
    shot(watcher, "watching")
    watcher.get_by_role("link", name="Messages").click()
    expect(watcher.locator(".said")).to_have_text("France threatens the peace of Europe.")
    expect(watcher.get_by_label("Your message")).to_have_count(0)


def test_talk_and_notes_need_no_script(open_page, shot):
    table = Table()
    say(table.austria, "state-france", "You scoundrel")
    page = open_page(table.france, phone=True, java_script_enabled=False)
    page.goto(table.url("press:conversation", "state-austria"))
    page.get_by_label("Your message").fill("Manners!")
    page.get_by_role("button", name="Send").click()
    expect(page.locator(".own .said")).to_have_text("Manners!")
    page.get_by_role("link", name="Report", exact=True).last.click()
    page.get_by_role("button", name="Report it to the umpire").click()
    page.get_by_role("link", name="Your notes").click()
    page.get_by_label("A new note").fill("Never trust [[Vienna]]")
    page.get_by_role("button", name="Save").click()
    expect(page.locator(".note .said")).to_have_text("Never trust Vienna")

    umpire = open_page(table.umpire)
    umpire.goto(table.url("press:reported"))
    umpire.get_by_role("button", name="Strike it out").click()
    expect(umpire.locator(".note")).to_contain_text("Struck out")
    shot(umpire, "reported")
