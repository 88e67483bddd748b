"""`wayword serve` as a user meets it, in Chromium."""

import re
import shutil
import subprocess
import sys
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect, sync_playwright

CHROMIUM = shutil.which("chromium")
FLAGS = [
    "--use-angle=swiftshader",
    "--enable-unsafe-swiftshader",
    "--disable-background-networking",
    "--no-proxy-server",
    "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
]
PATIENCE_MS = 120_000  # only a failure waits this long

# The server runs under an audit hook that reports each address that it binds, calls or looks up.
AUDITED = """
import os, sys
from wayword.ui.cli import main

def report(event, arguments):
    if event in ("socket.bind", "socket.connect", "socket.sendto", "socket.getaddrinfo"):
        host = arguments[0] if event == "socket.getaddrinfo" else arguments[1][0]
        os.write(2, f"network: {host}\\n".encode())

sys.addaudithook(report)
main(["serve", "--port", "0"])
"""

pytestmark = pytest.mark.skipif(not CHROMIUM, reason="chromium is not on PATH")


class Tab:
    def __init__(self, context, url, requests):
        self.page = page = context.new_page()
        page.set_default_timeout(PATIENCE_MS)
        page.on("request", lambda request: requests.append(request.url))
        page.on("websocket", lambda socket: requests.append(socket.url))
        page.goto(f"{url}/?fixedDpr=0.3")  # few pixels, as they are drawn in software
        page.add_style_tag(content=".mantine-Notifications-root { display: none }")

    def say(self, text):
        box = self.page.get_by_role("textbox").first
        expect(box).to_have_value("", timeout=PATIENCE_MS)
        box.fill(text)
        box.press("Enter")

    def press(self, button):
        self.page.get_by_role("button", name=button, exact=True).click()

    def set_speed(self, speed):
        self.page.get_by_role("tab", name="World").click()
        self.page.locator(".mantine-NumberInput-input:visible").fill(str(speed))

    def sees(self, region, text):
        found = self.page.get_by_role("region", name=region, exact=True)
        expect(found).to_contain_text(text, timeout=PATIENCE_MS)


@pytest.fixture
def server(tmp_path):
    log = tmp_path / "server.log"
    with (
        log.open("w") as errors,
        subprocess.Popen(
            [sys.executable, "-c", AUDITED], stdout=subprocess.PIPE, stderr=errors, text=True
        ) as process,
    ):
        try:
            announced = re.search(r"http://\S+", process.stdout.readline())
            assert announced, log.read_text()
            yield announced[0], log
        finally:
            process.terminate()


def test_a_session_in_the_browser(server):
    (url, log), requests = server, []
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=CHROMIUM, args=FLAGS)
        context = browser.new_context(viewport={"width": 900, "height": 620})
        first = Tab(context, url, requests)
        first.sees("Robot", "in the living room, at (13, 3)")
        assert first.page.locator(".tabler-icon-share").count() == 0

        first.set_speed(0.5)
        first.say("go to the kitchen without stepping on the rug")
        first.sees("Robot", "Moving")
        first.say("pick up the bottle")
        first.sees("Dialogue", "pick up the bottle (waiting)")

        # A second tab joins the same dialogue, and the robot carries on when the first is closed.
        tab = Tab(context, url, requests)
        tab.sees("Dialogue", "pick up the bottle")
        first.page.close()
        tab.set_speed(20)
        tab.sees("Dialogue", "I went to the kitchen")
        tab.sees("Robot", "in the kitchen, at (6, 3)")

        tab.sees("Dialogue", "Which do you mean")
        tab.press("the cracked bottle")
        tab.sees("Dialogue", "I picked up the cracked bottle")
        tab.page.get_by_role("tab", name="Meaning").click()
        tab.sees("Meaning", "λa.take(a, ιx.bottle(x))")

        tab.say("go to the <b>moon</b> **now** {1+1} 厨房")
        tab.sees("Dialogue", "go to the <b>moon</b> **now** {1+1} 厨房")
        tab.sees("Dialogue", "not understood")

        tab.press("Reset")
        tab.sees("Robot", "in the living room, at (13, 3)")
        browser.close()

    fetched = [urlsplit(request) for request in requests]
    assert {it.hostname for it in fetched if it.scheme not in ("data", "blob")} == {"127.0.0.1"}
    assert set(log.read_text().splitlines()) == {"network: 127.0.0.1"}
