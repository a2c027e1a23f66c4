"""One exercise and one slider, in Firefox and in Safari's engine."""

import os
import shutil
import socket

import pytest
from selenium import webdriver
from selenium.webdriver.common.by import By
from selenium.webdriver.common.keys import Keys
from selenium.webdriver.support.wait import WebDriverWait


def program(*names):
    found = next(filter(None, map(shutil.which, names)), None)
    return found or pytest.skip(f"{names[0]} is not on PATH.")


def firefox(proxy_port):
    options = webdriver.FirefoxOptions()
    options.binary_location = program("firefox-esr", "firefox")
    options.add_argument("--headless")
    options.set_preference("network.proxy.type", 1)
    options.set_preference("network.proxy.allow_bypass", False)
    options.set_preference("network.proxy.failover_direct", False)
    for scheme in ("http", "ssl"):
        options.set_preference(f"network.proxy.{scheme}", "127.0.0.1")
        options.set_preference(f"network.proxy.{scheme}_port", proxy_port)
    return webdriver.Firefox(options, webdriver.FirefoxService(program("geckodriver")))


def webkit(proxy_port):
    driver = program("WebKitWebDriver")
    if "DISPLAY" not in os.environ:
        pytest.skip("WebKit needs a display. Run the tests under xvfb-run.")
    options, proxy = webdriver.WebKitGTKOptions(), f"127.0.0.1:{proxy_port}"
    options.proxy = webdriver.Proxy(
        {"httpProxy": proxy, "sslProxy": proxy, "noProxy": ["127.0.0.1"]}
    )
    return webdriver.WebKitGTK(options, webdriver.WebKitGTKService(driver))


@pytest.fixture(params=[firefox, webkit])
def driver(request, monkeypatch):
    for name in ("SE_OFFLINE", "SE_AVOID_STATS"):
        monkeypatch.setenv(name, "true")
    # Requests to other hosts go to this port, which is not listening, and so fail.
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        with request.param(closed.getsockname()[1]) as running:
            running.set_window_size(1366, 900)
            yield running


def test_an_exercise_and_a_slider_work(served, driver):
    def find(selector):
        element = driver.find_element(By.CSS_SELECTOR, selector)
        centre = "arguments[0].scrollIntoView({block: 'center', behavior: 'instant'})"
        driver.execute_script(centre, element)
        return element

    def check(words):
        find("#exercise-flag .exercise-check").click()
        wait.until(lambda _: words in find("#exercise-flag [role=status]").text)

    wait = WebDriverWait(driver, 90)
    driver.get(f"{served}/chapters/04-thresholds.html")
    slider = find(".xp input[type=range]")
    wait.until(lambda _: slider.is_enabled())
    before = find(".xp-panels").get_property("innerHTML"), find(".xp p").text
    slider.send_keys(Keys.HOME)
    assert find(".xp-panels").get_property("innerHTML") != before[0]
    assert find(".xp p").text != before[1]

    editor = find("#exercise-flag textarea")
    editor.clear()
    editor.send_keys("def flag(scores, cut):", Keys.RETURN, "return scores > cut")
    check("A score equal to the threshold should be flagged")
    editor.send_keys(Keys.BACKSPACE * 4, "= cut")
    check("Correct.")
    driver.refresh()
    kept = find("#exercise-flag textarea").get_property("value")
    assert kept == "def flag(scores, cut):\n    return scores >= cut"
