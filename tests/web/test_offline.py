"""The service worker keeps the whole site, and nothing that is not whole."""

from benchmarks.web.browser import served

WATCH = """if (navigator.serviceWorker) {
    const register = navigator.serviceWorker.register.bind(navigator.serviceWorker);
    navigator.serviceWorker.register = async (url) => (window.installing = (await register(url)).installing);
}"""


def test_a_half_uploaded_file_is_not_kept_and_then_the_champions_link_works_offline(visit, site_files):
    files = site_files | {"numpy.bin": site_files["numpy.bin"][:100_000]}
    with served(files) as address:
        user = visit(address, service_workers="allow", before=WATCH)
        user.page.wait_for_function("['redundant', 'activated'].includes(window.installing?.state)")
        assert user.page.evaluate("installing.state") == "redundant"
        files |= site_files
        user.reload()
        user.page.wait_for_function("navigator.serviceWorker.controller")
    user.page.context.unroute("**/*")
    user.page.context.set_offline(True)
    user.page.goto("about:blank")
    user.page.goto(f"{address}#opponent=champion&seed=1&moves=345")
    user.see("Round 4", "#round")
    assert "champion" in user.page.inner_text("#match-title")
    user.click("Program")
    user.write("10 REM")
    user.see("no faults", "#tally")
