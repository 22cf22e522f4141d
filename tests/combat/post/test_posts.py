"""Prose with an action, and posts without one."""

import json
import re

import pytest
from django.apps import apps
from markupsafe import escape

from combat.post import posts, thread
from combat.post.models import MAX_PROSE, Post, PushKey
from sns_site.rules import commands as c
from sns_site.tables.journal.snapshot import current
from sns_site.transfer.format import BadExport
from sns_site.transfer.reading import import_table
from sns_site.transfer.writing import export_table
from tests.support.forms import filled
from tests.support.table import enemy, sword

from .games import text_of
from .receivers import WEBHOOK


@pytest.fixture
def table(game):
    return game("rounds", enemy("Assassin", sword(), hidden=True))


def texts():
    return list(Post.objects.values_list("text", flat=True))


def test_prose_goes_with_the_action_form(table):
    form = filled(table.anna.read("fight"), do="attack", prose="She aims.\r\nAnd fires.")
    assert table.anna.send("act", **form).status_code == 200
    post = Post.objects.get()
    assert (post.text, post.author, post.version) == (
        "She aims.\nAnd fires.",
        "Anna",
        table.version,
    )
    for page in ("fight", "log", "thread"):
        assert "Anna She aims. And fires." in text_of(table.boris.read(page))


def test_a_draft_is_posted_once_however_many_taps_carry_it(table):
    task, draft = c.Task(who=table["Anna"].id), {"prose": "Hush.", "draft": "1-2"}
    assert not json.loads(table.anna.read("progress", draft="1-2"))["posted"]
    for nonce in "aab":
        assert table.anna.press(task, nonce=nonce, **draft).status_code == 200
    table.say(table.anna, **draft)
    assert texts() == ["Hush."]
    assert json.loads(table.anna.read("progress", draft="1-2"))["posted"]


def test_action_and_prose_are_saved_together_or_not_at_all(table, monkeypatch):
    version, task = table.version, c.Task(who=table["Anna"].id)
    too_long = table.anna.press(task, prose="x" * (MAX_PROSE + 1))
    assert (too_long.status_code, str(MAX_PROSE) in too_long.text) == (422, True)
    assert table.anna.press(c.Task(who=table["Boris"].id), prose="Not mine").status_code == 422
    monkeypatch.setattr(posts, "MAX_POSTS", 0)
    assert "0 posts" in table.anna.press(task, prose="One too many").text
    assert (table.version, texts()) == (version, [])


def test_bookkeeping_and_a_table_without_the_option_take_no_prose(table):
    table.do(table.gm, c.Set, "Guard", health=3, prose="Kept for later")
    table.configure(by_post="")
    table.do(table.anna, c.Task, "Anna", prose="Unheard")
    assert table.anna.send("write-post", prose="Unheard").status_code == 422
    assert texts() == []


def test_anyone_can_post_even_down_or_in_a_pause_and_it_is_no_step(table):
    table.do(table.gm, c.Set, "Anna", health=0)
    table.do(table.gm, c.Pause)
    history = current(table.pk).history
    table.say(table.anna, "a\r\n" * (MAX_PROSE // 2))
    table.say(table.gm, "Silence.")
    assert (len(texts()), current(table.pk).history) == (2, history)
    assert table.anna.send("write-post", prose=" \n").status_code == 422
    assert table.anna.send("write-post", prose="x", author=table["Boris"].id).status_code == 403


def test_undo_sweeps_no_players_post_away(table):
    table.do(table.gm, c.Task, "Guard", prose="He gives himself away.")
    table.do(table.anna, c.Task, "Anna", prose="She ducks.")
    table.say(table.boris, "Look out!")
    table.do(table.gm, c.Undo)
    table.do(table.gm, c.Undo)
    log = text_of(table.boris.read("log"))
    assert re.search("Look out!.*She ducks.*its action was taken back", log)
    assert "gives himself away" not in log + table.copy(table.gm)
    table.do(table.gm, c.Redo)
    assert "gives himself away" in table.boris.read("log")


@pytest.mark.parametrize(
    ("kind", "fields"),
    [
        (c.Task, {"who": "Assassin"}),
        (c.RollDice, {"secret": True}),
        (c.Check, {"who": "Guard", "skill": "dodge", "secret": True}),
        (c.Check, {"who": "Guard", "skill": "dodge", "target": "Assassin"}),
    ],
)
def test_prose_on_a_secret_step_is_secret_until_the_gm_shows_it(table, kind, fields):
    table.gm.send("set-dice", "gm", real="on")
    opposed = {"target": table["Assassin"].id} if "target" in fields else {}
    table.do(table.gm, kind, prose="A blade glints.", **fields | opposed)
    post, anna = Post.objects.get().pk, table.anna
    seen = [anna.read(page) for page in ("fight", "log", "thread")]
    seen += [table.copy(table.gm, what=what, number=post) for what in ("new", "post")]
    assert "glints" not in "".join(seen)
    assert anna.get(anna.url("edit-post", post)).status_code == 404
    assert "hidden from players" in table.gm.read("log")
    table.gm.send("edit-post", post, prose="Something glints.", publish="on")
    assert "Something glints." in anna.read("log")


def test_prose_follows_real_dice_to_their_step(table):
    table.gm.send("set-dice", table["Anna"].id, real="on")
    table.do(table.anna, c.Attack, "Anna", targets=["Guard"], prose="She aims.")
    assert "She aims." in table.boris.read("log")
    table.do(table.anna, c.Supply, cue=table.state.pending_rolls[0].cue, value=5)
    text = table.copy(table.anna, what="step", number=table.version)
    assert re.search("She aims.*Anna attacks Guard", text, re.S)


def test_the_author_corrects_and_the_gm_removes(table):
    table.say(table.anna, "Hlep!")
    post = Post.objects.get().pk
    assert table.boris.send("edit-post", post, remove="on").status_code == 403
    assert table.gm.send("edit-post", post, prose="I confess.").status_code == 422
    assert filled(table.anna.read("edit-post", post))["prose"] == "Hlep!"
    table.anna.send("edit-post", post, prose="Help!")
    assert re.search(r"Help!.*corrected", text_of(table.boris.read("log")))
    table.gm.send("edit-post", post, remove="on")
    assert "Help!" not in table.boris.read("log")


def test_prose_stays_text(table):
    prose = '⟦</textarea></hx-partial><script>"&{{ x }}{0}%s⟧'
    table.do(table.anna, c.Task, "Anna", prose=prose)
    post = Post.objects.get().pk
    for page in (["fight"], ["thread"], ["edit-post", post]):
        for browser in (table.anna, table.gm):
            shown = browser.read(*page).replace("&quot;", "&#34;")
            assert shown.count("⟦") == shown.count(escape(prose)) == 1
    assert "<script>" not in table.anna.read("forum-copy")


def test_the_threads_pages_hold_everything_once_and_in_order(table, monkeypatch):
    monkeypatch.setattr(thread, "PAGE", 3)
    for number, what in enumerate("ppppsssspspsppss"):
        if what == "p":
            table.say(table.boris, f"№{number}")
        else:
            table.do(table.anna, c.RollDice, "Anna", name=f"№{number}")
    address, found = table.anna.url("thread"), []
    while address:
        page = table.anna.get(address).text
        found += dict.fromkeys(re.findall(r"№(\d+)", page))
        address = next(iter(re.findall(r'href="([^"]*/before/\d+/)"', page)), None)
    assert list(map(int, found)) == list(reversed(range(16)))


def test_how_far_a_seat_has_read_is_shared_by_its_devices_and_never_falls(table):
    laptop = table.browser("player", table["Anna"].id)
    for time in ("2020-01-02T00:00:00Z", "2020-01-01T00:00:00Z"):
        table.anna.send("report-progress", read=time)
    assert json.loads(laptop.read("progress"))["read"] == "2020-01-02T00:00:00Z"
    assert json.loads(table.boris.read("progress"))["read"] is None


def test_posts_and_settings_travel_with_an_export(table):
    table.configure(hours=12, round_mark=":runde:")
    table.gm.send("webhook", address=WEBHOOK)
    table.do(table.gm, c.Task, "Assassin", prose="Glint 🗡")
    table.say(table.anna, "Wer da?\n\tHallo")
    content = "".join(export_table(table.pk))
    copy = import_table(content.encode())
    assert "".join(export_table(copy.pk)) == content
    assert [(p.text, p.secret) for p in copy.posts.all()] == [
        ("Glint 🗡", True),
        ("Wer da?\n\tHallo", False),
    ]
    assert not copy.destinations.exists()
    table.wait()
    table.wait(hours=12)
    assert current(copy.pk).state.fight.now == 2
    for damage in (
        {"text": ""},
        {"text": "\0"},
        {"version": 10**12},
        {"time": "0001-01-01T00:00:00+01:00"},
    ):
        export = json.loads(content)
        export["posts"][0] |= damage
        with pytest.raises(BadExport, match="posts"):
            import_table(json.dumps(export).encode())


def test_deleting_the_table_leaves_nothing_of_it(table):
    table.gm.send("webhook", address=WEBHOOK)
    table.do(table.gm, c.NextRound, prose="On.")
    table.anna.send("report-progress", looked=1)
    models = set(apps.get_app_config("post").get_models()) - {PushKey}
    assert all(model.objects.exists() for model in models)
    table.gm.send("delete-table", confirm=table.pk)
    assert not any(model.objects.exists() for model in models)
