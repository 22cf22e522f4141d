"""The newest result's card: what it shows in any room, how it moves, and that it is told once."""

import pytest
from playwright.sync_api import expect

from .devices import all_catch_up
from .tables import blade, enemy, fight, hero, rifle

# Notes each hit, each motion that starts in the log, and all that a screen reader is told.
LISTEN = """() => {
  window.noted = { hits: [], motions: [], spoken: [] };
  document.addEventListener("table:hit", ({ detail }) => noted.hits.push(detail));
  document.getElementById("log").addEventListener("animationstart", (e) => noted.motions.push(e.animationName));
  new MutationObserver((changes) => changes.forEach(({ addedNodes }) =>
    addedNodes.forEach((node) => noted.spoken.push(node.textContent)))
  ).observe(document.querySelector(".spoken[aria-live]"), { childList: true });
}"""  # noqa: E501
# The card's and the log's rows that are in sight, and those that an edge runs through.
ROWS_IN = """(height) => {
  const room = document.querySelector(".chronicle");
  Object.assign(room.style, { position: "fixed", top: "0", width: "336px", height: `${height}px`, minHeight: "0" });
  const found = { whole: [], cut: [] };
  for (const row of room.querySelectorAll(".result, .head, .story > *, .foot, .line")) {
    const own = row.getBoundingClientRect();
    const edges = [room, row.closest(".story, .log") ?? room].map((each) => each.getBoundingClientRect());
    if (!row.checkVisibility() || edges.some((edge) => own.left >= edge.right)) continue;
    const fits = edges.every((edge) => own.bottom <= edge.bottom + 0.5 && own.right <= edge.right + 0.5);
    found[fits && row.scrollWidth <= row.clientWidth + 1 ? "whole" : "cut"].push(row.classList[0]);
  }
  return found;
}"""  # noqa: E501
TWO_FRAMES = "() => new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)))"


def shot(who="Anna", **fields):
    return {"do": "attack", "who": who, "weapon": "Rifle", "targets": ["Guard 1"]} | fields


def guards(count, **sheet):
    return [enemy(f"Guard {number}", blade(), **sheet) for number in range(1, count + 1)]


def test_a_hit_is_shown_and_told_once(server, phone, laptop):
    sure = rifle(bonus=30)
    links = server.demo(fight("rounds", hero("Anna", sure), *guards(1)))
    anna, gm = phone(links["players"]["Anna"]), laptop(links["gm"], reduced_motion="reduce")
    for device in (anna, gm):
        device.page.evaluate(LISTEN)
    anna.do("Attack with Rifle")
    expect(anna.page.locator("main.shows-result")).to_be_attached()
    anna.page.locator("#panel").dispatch_event("pointerdown")
    assert anna.page.locator("main.shows-result").count() == 0
    all_catch_up(anna, gm)
    anna.sees("Hit · ", "#log .head").sees("Guard 1 is wounded", "#log .result")
    gm.sees("/500", "#log .state")
    expect(anna.page.locator("#log .fresh:visible")).to_have_count(0)
    told = anna.page.evaluate("noted")
    assert told["hits"] == ["Guard 1"]
    assert "strike" in told["motions"]
    (words,) = told["spoken"]
    assert words.startswith("Anna attacks Guard 1. Hit · ")
    assert words.endswith(". Guard 1 is wounded")
    assert [gm.page.evaluate(f"noted.{key}") for key in ("hits", "motions")] == [["Guard 1"], []]

    with anna.page.expect_websocket() as opened:
        anna.page.evaluate("dispatchEvent(new Event('online'))")
    opened.value.wait_for_event("framereceived")
    all_catch_up(gm.do("Next round").do("↶"), anna)
    anna.page.evaluate(TWO_FRAMES)
    assert anna.page.evaluate("noted") == told


def test_arithmetic_unfolds_and_stays_open_through_a_push(server, phone, laptop):
    links = server.demo(fight("rounds", hero("Anna", rifle()), *guards(1), steps=[shot()]))
    anna, gm = phone(links["players"]["Anna"]).tap("Log", "nav"), laptop(links["gm"])
    arithmetic = anna.page.locator(".result > p small", has_text="Minimum")
    expect(arithmetic).to_be_hidden()
    anna.page.locator(".result > summary").click()
    expect(arithmetic).to_be_visible()
    all_catch_up(gm.do("Next round"), anna)
    expect(anna.page.locator(".log .line").first).to_have_text("Round 2 begins")
    expect(arithmetic).to_be_visible()


GRENADE = {"name": "Grenade", "kind": "grenade", "damage": 3}
EVERYONE = [f"Guard {number}" for number in range(1, 13)]


@pytest.mark.parametrize(
    ("rules", "steps"),
    [
        ("ticks", [shot("Boris"), shot(distance=30)]),
        ("rounds", [shot(mode="hail", rolls={"attack": [1, 6, 6], "wear": [6]})]),
        ("mixed", [shot(weapon="Grenade", targets=EVERYONE, rolls={"attack": [5]})]),
        ("rounds", [shot(), {"do": "next_round"}]),
    ],
)
def test_no_row_is_ever_cut_in_half(server, phone, rules, steps):
    party = hero("Anna", rifle(range_step=20), GRENADE), hero("Boris", rifle())
    links = server.demo(fight(rules, *party, *guards(12), steps=steps))
    page = phone(links["players"]["Anna"], locale="de-DE").page
    rows = {height: page.evaluate(ROWS_IN, height) for height in (28, *range(30, 331, 5))}
    assert {height: found["cut"] for height, found in rows.items() if found["cut"]} == {}
    assert all(found["whole"] for found in rows.values())
    assert rows[45]["whole"] == ["line"]
    assert {"result", "head", "throw", "foot", "line"} <= set(rows[330]["whole"])


def test_an_answered_attack_takes_one_line_beside_the_fight_and_two_on_the_log_page(server, phone):
    def exchange(face):
        attack = shot(rolls={"attack": [face]}, distance=0)
        return attack, {"do": "answer", "who": "Guard 1", "choice": "take"}

    again = {"do": "set", "who": "Anna", "next": 1}
    steps = [*exchange(5), again, exchange(6)[0]]
    scenario = fight("mixed", hero("Anna", rifle()), *guards(1, answers="ask"), steps=steps)
    anna = phone(server.demo(scenario)["players"]["Anna"]).sees("Attack · ", "#log .head")
    lines = anna.page.locator(".logged[data-told]:visible .sentence")
    expect(lines).to_have_text(["Anna hits Guard 1"])
    anna.tap("Log", "nav")
    expect(lines).to_have_text(["Anna hits Guard 1", "Anna attacks Guard 1"])
