from playwright.sync_api import expect

from tests.site.campaigns import Table

INSTALL = """async () => {
    await navigator.serviceWorker.register(document.querySelector("[data-worker]").dataset.worker);
    await navigator.serviceWorker.ready;
}"""
KEPT = """async () => {
    const kept = await Promise.all((await caches.keys()).map((name) => caches.open(name)));
    return (await Promise.all(kept.map((cache) => cache.keys()))).flat().map(({url}) => url);
}"""


def test_chromium_would_install_the_site_and_it_keeps_nothing_private(
    chromium, chromium_path, site, tmp_path
):
    table = Table()
    session = {"name": "sessionid", "value": table.france.client.cookies["sessionid"].value}
    # An ordinary context is incognito, where nothing can be installed.
    with chromium.browser_type.launch_persistent_context(
        tmp_path, executable_path=chromium_path, base_url=site.url
    ) as profile:
        profile.add_cookies([session | {"url": site.url}])
        page = profile.new_page()
        page.goto("/")
        verdict = profile.new_cdp_session(page).send("Page.getInstallabilityErrors")
        assert verdict == {"installabilityErrors": []}

        page.evaluate(INSTALL)
        page.goto(table.url("play:boards"))
        kept = {url.rstrip("/").rpartition("/")[2] for url in page.evaluate(KEPT)}
        assert kept == {"offline", "base.css", "controls.css"}

        profile.set_offline(True)
        page.goto(table.url("play:boards"))
        expect(page.get_by_role("heading")).to_have_text("Out of reach")
        assert table.france.player.name not in page.content()
        profile.set_offline(False)
        page.get_by_role("link", name="Try again").click()
        expect(page.get_by_role("heading", name="The ledger")).to_be_visible()
