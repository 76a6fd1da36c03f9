"""Steps of a single combat, for any test that comes to one."""

from playwright.sync_api import expect


def name_praetor(page, name=""):
    """From the page `duels:list` to the chain of that praetor, or of the first."""
    page.get_by_role("link", name=f"Send {name}").first.click()
    expect(page.get_by_label("Move 1")).to_be_visible()


def chain_moves(page, *moves):
    """Taps each move, and seals the chain. Every praetor can pay for Cleave, Parry and Sweep."""
    for place, move in enumerate(moves, 1):
        page.get_by_role("button", name=f"Add {move}").click()
        expect(page.get_by_label(f"Move {place}").locator("option:checked")).to_have_text(move)
    page.get_by_role("button", name="Seal the chain").click()
    expect(page.get_by_label("Move 1")).to_have_count(0)


def verdict(page):
    """Who won, from the turn's report, the duel's own page or the Arena."""
    return page.locator(".duel [data-verdict]").first.inner_text()
