"""Every URL of the product, who may use it, and a table with something behind each."""

from django.urls import URLPattern, get_resolver, reverse
from django.utils import timezone

from combat.models import Group
from combat.post.models import Post
from sns_site.rules import commands as c
from sns_site.rules.model.items import Item
from sns_site.tables.access.seating import Applicant, claim, seat_of
from sns_site.tables.models import Role, SeatRequest
from tests.support.pictures import plain, upload
from tests.support.table import Table, enemy, gun, hero, sword

ANYONE = frozenset({"gm", "player", "screen", "companion", "other table", "revoked", "outsider"})
SEATED = frozenset({"gm", "player", "screen", "companion"})
PLAYING = frozenset({"gm", "player", "companion"})
OWNER = frozenset({"gm", "player"})
GM = frozenset({"gm"})

# Under a table, "player" is Anna's, and every URL that names a fighter or item names hers.
ALLOWED = {
    **dict.fromkeys(("home", "new-table", "demo", "set-language", "join", "seat-link"), ANYONE),
    **dict.fromkeys(("import", "preferences"), ANYONE),
    "carry-on": SEATED,  # Any other browser needs a token.
    "let-back-in": GM,
    "picture": SEATED,  # Of those that the seat may see.
    "token": OWNER,
    **dict.fromkeys(("backdrop", "upload-backdrop", "rename-table"), GM),
    **dict.fromkeys(("export", "delete-table"), GM),
    **dict.fromkeys(("fight", "waiting", "menu", "log", "whole-log", "rules", "recap"), SEATED),
    **dict.fromkeys(("export-log", "gear", "printable", "item"), SEATED),
    # These take any seat's request; the rules then refuse what is not that seat's to do.
    **dict.fromkeys(("press", "act", "draft", "supply", "move-item"), SEATED),
    **dict.fromkeys(("sheet", "note"), SEATED),
    **dict.fromkeys(("check", "edit-note"), OWNER),
    **dict.fromkeys(("gm-note", "edit-gm-note", "ask-check", "own-skills", "counters"), GM),
    **dict.fromkeys(("ready", "new-ready", "usual-ready", "delete-ready", "first-fight"), GM),
    "roll": PLAYING,
    **dict.fromkeys(("thread", "forum-copy", "progress", "report-progress"), SEATED),
    **dict.fromkeys(("write-post", "notices", "push", "mention"), PLAYING),
    **dict.fromkeys(("by-post", "webhook"), GM),
    "edit-post": OWNER,
    "choose-again": SEATED,
    "give-back": OWNER - GM,
    **dict.fromkeys(("screen", "join-qr"), GM | {"screen"}),
    **dict.fromkeys(("fighter", "correct", "add-condition", "answer", "show-link"), OWNER),
    **dict.fromkeys(("add-item", "own-item", "edit-item", "correct-wear", "appraise"), OWNER),
    **dict.fromkeys(("salvage", "first-aid", "use-item"), OWNER),
    **dict.fromkeys(("afflict", "new-condition", "edit-condition"), GM),
    **dict.fromkeys(("start", "wrap-up", "house-rule", "save-rules", "load-rules"), GM),
    **dict.fromkeys(("invite", "set-joining", "decide", "renew-link", "remove-device"), GM),
    **dict.fromkeys(("set-dice", "options", "shortcuts", "add-marker", "rest", "trial"), GM),
    **dict.fromkeys(("add", "add-character", "add-enemy", "prepare", "copy-from"), GM),
    **dict.fromkeys(("new-enemy", "save-enemy", "delete-enemy", "encounters"), GM),
    **dict.fromkeys(("stored-sheet", "stored-gear", "correct-carriers"), GM),
    **dict.fromkeys(("new-encounter", "edit-encounter", "delete-encounter"), GM),
    **dict.fromkeys(("edit-group", "save-board"), GM),
    **dict.fromkeys(("add-group", "delete-group", "catalogue", "new-entry", "edit-entry"), GM),
    **dict.fromkeys(("delete-entry", "import-catalogue", "export-catalogue"), GM),
    "trader": SEATED,
    **dict.fromkeys(("purse", "stash-purse", "buy", "sell"), OWNER),
    **dict.fromkeys(("stash-money", "edit-trader", "ware"), GM),
}


def routes(patterns=None, parameters=()):
    """Each URL's name and parameters."""
    for each in get_resolver().url_patterns if patterns is None else patterns:
        own = (*parameters, *each.pattern.converters)
        if isinstance(each, URLPattern):
            yield each.name, own
        else:
            yield from routes(each.url_patterns, own)


class Guarded:
    """A fight in which Anna must answer. `name` is given to all that users can name."""

    def __init__(self, sit, name=""):
        anna = hero(name or "Anna", gun(name=name or "Gun", note=name, ammo=name or None, wear=2))
        fighters = anna, hero("Boris"), hero("Clara"), enemy("Guard", sword(), melee=9)
        laid = Table("mixed", *fighters, stash=[Item(name=name or "Rope")])
        self.sitting = sitting = sit(laid, name or "Docks")
        self.other = sit(Table("ticks", hero("Jo")))
        self.anna = next(iter(sitting.state.fighters.values()))
        sitting.gm.get(seat_of(self.other.pk, Role.GM).get_absolute_url())
        guard = sitting["Guard"].id
        for command in (
            c.Start(),
            c.Set(who=guard, next=0),
            c.Attack(who=guard, weapon=sitting.item("Guard", "Sword").id, targets=(self.anna.id,)),
            c.Set(who=self.anna.id, next=0),
        ):
            assert sitting.gm.press(command).status_code == 200

    def browser(self, who):
        sitting = self.sitting
        if who == "revoked":
            browser = sitting.player("Clara")
            sitting.gm.send("remove-device", browser.number)
            return browser
        return {
            "gm": lambda: sitting.gm,
            "player": lambda: sitting.player(self.anna.name),
            "companion": lambda: sitting.player("Boris"),
            "screen": lambda: sitting.browser(Role.SCREEN),
            "other table": lambda: self.other.player("Jo"),
            "outsider": sitting.browser,
        }[who]()

    def url(self, name, parameters):
        sitting, who = self.sitting, self.anna.id
        group = Group.objects.filter(encounter__table=sitting.pk).first()
        rows = {"enemy": group.enemy_id, "delete-group": group.pk, "edit-group": group.pk}
        rows["ready"] = sitting.table.ready_characters.first().pk
        values = {
            "table": lambda: sitting.pk,
            "code": lambda: self.other.table.code,
            "secret": lambda: seat_of(self.other.pk, Role.SCREEN).secret,
            "source": lambda: self.other.pk,
            "item_id": lambda: self.anna.items[0].id,
            "attack": lambda: sitting.state.fight.attacks[0].id,
            "picture": self._portrait,
            "post": self._post,
            "stored": lambda: f"enemy-{group.enemy_id}",
            "request_id": self._request,
            "number": lambda: sitting.player("Boris").number,
            "entry_id": lambda: sitting.table.catalogue.first().pk,
            "pk": lambda: next((pk for k, pk in rows.items() if k in name), group.encounter_id),
        }
        fixed = {"who": who, "holder": who, "seat": who, "field": "health", "cue": "q1-1"}
        fixed |= {"before": 99, "start": 1, "markup": "markdown", "key": "tasks", "place": 1}
        return reverse(name, kwargs={p: fixed.get(p) or values[p]() for p in parameters})

    def _portrait(self):
        self.sitting.gm.send("token", self.anna.id, file=upload(plain()))
        return self.sitting.state.fighters[self.anna.id].portrait

    def _post(self):
        anna, now = self.anna, timezone.now()
        said = {"fighter": anna.id, "author": anna.name, "text": anna.name, "time": now}
        return Post.objects.create(table_id=self.sitting.pk, version=1, **said).pk

    def _request(self):
        self.sitting.player("Boris")
        claim(
            self.sitting.pk,
            self.sitting["Boris"].id,
            Applicant("somebody", code=self.sitting.table.code),
        )
        return SeatRequest.objects.get().pk
