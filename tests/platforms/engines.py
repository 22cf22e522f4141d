"""WebKit and Firefox on a desktop of their own, steered through WebDriver."""

import os
import subprocess
from contextlib import ExitStack, contextmanager
from pathlib import Path

from selenium import webdriver
from selenium.common import WebDriverException
from selenium.webdriver import ActionChains, Keys
from selenium.webdriver.common.by import By
from selenium.webdriver.support.wait import WebDriverWait

# 127.0.0.1, written so that browsers withhold what they withhold from plain http on a LAN.
HOST = "[::ffff:7f00:1]"


PATIENCE_SECONDS = 20


def _first_line(stack, *command):
    """Start a program that runs until the stack ends, and says first where to find it."""
    process = stack.enter_context(subprocess.Popen(command, stdout=subprocess.PIPE, text=True))
    stack.callback(process.terminate)
    return process.stdout.readline().strip()


@contextmanager
def desktop(home):
    """The environment of a screen and a message bus."""
    with ExitStack() as stack:
        screen = "-screen", "0", "1400x900x24"
        display = _first_line(stack, "Xvfb", "-displayfd", "1", "-nolisten", "tcp", *screen)
        bus = _first_line(stack, "dbus-daemon", "--session", "--nofork", "--print-address")
        inherited = {k: v for k, v in os.environ.items() if not k.lower().endswith("_proxy")}
        yield inherited | {
            "HOME": str(home),
            "DISPLAY": f":{display}",
            "DBUS_SESSION_BUS_ADDRESS": bus,
            "LANGUAGE": "en",
            "NO_AT_BRIDGE": "1",
        }


def webkit(env, _tools):
    options = webdriver.WebKitGTKOptions()
    options.binary_location = str(next(Path("/usr/lib").glob("*/webkit2gtk-4.*/MiniBrowser")))
    options.add_argument("--automation")
    service = webdriver.WebKitGTKService("/usr/bin/WebKitWebDriver", env=env)
    return webdriver.WebKitGTK(options=options, service=service)


def firefox(env, tools):
    options = webdriver.FirefoxOptions()
    options.binary_location = "/usr/bin/firefox-esr"
    service = webdriver.FirefoxService(str(tools / "firefox" / "bin" / "geckodriver"), env=env)
    return webdriver.Firefox(options=options, service=service)


class Window:
    """Finds controls by the names that a screen reader gives them, and waits for them."""

    def __init__(self, driver):
        self.driver = driver

    def open(self, port, path):
        self.driver.get(f"http://{HOST}:{port}{path}")
        self.driver.execute_script(
            "window.faults = []; for (const kind of arguments) addEventListener(kind,"
            "(event) => faults.push(String(event.message ?? event.reason ?? event.blockedURI)))",
            *("error", "unhandledrejection", "securitypolicyviolation"),
        )

    @property
    def faults(self):
        return self.driver.execute_script("return faults")

    def until(self, condition, message=""):
        wait = WebDriverWait(self.driver, PATIENCE_SECONDS, 0.05, [WebDriverException])
        return wait.until(lambda _driver: condition(), message)

    def element(self, selector, by=By.CSS_SELECTOR):
        def shown():
            found = self.driver.find_elements(by, selector)
            return next((each for each in found if each.is_displayed()), None)

        return self.until(shown, selector)

    def control(self, name):
        named = f'starts-with(normalize-space(), "{name}") or starts-with(@aria-label, "{name}")'
        return self.element(f"//*[self::button or self::a or self::summary][{named}]", By.XPATH)

    def tap(self, name):
        # For a moment after a step, the page takes a tap for the second half of a double one.
        self.element("body:not(.settling, .busy)")
        self.until(lambda: self.control(name).click() or True, name)

    def type(self, label, text, then=""):
        labels = f'//label[normalize-space()="{label}"]'
        field = self.element(f"{labels}//input | //input[@id={labels}/@for]", By.XPATH)
        field.click()
        field.send_keys(Keys.END, *[Keys.BACKSPACE] * 4, text, then)

    def drag(self, element, right, down):
        self.element("body:not(.settling, .busy)")
        mouse = ActionChains(self.driver, duration=30).click_and_hold(element)
        for _ in range(3):
            mouse.move_by_offset(right // 3, down // 3)
        mouse.release().perform()

    def sees(self, text, selector="body"):
        self.until(lambda: text in self.element(selector).get_property("textContent"), text)
