"""The page of a library enemy or a ready character, and saving a fighter to the library."""

from django import forms
from django.http import Http404, HttpResponse, QueryDict
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from django.views.decorators.http import require_GET
from msgspec.structs import replace

from inventory import gear
from sns_site.rules.checks import skills_of
from sns_site.rules.model.fighters import Fighter, Side
from sns_site.rules.model.limits import Id
from sns_site.rules.wording.event_kinds import Field
from sns_site.tables.access.callers import Caller, gm_only
from sns_site.tables.addresses import url
from sns_site.tables.fields import field_for
from sns_site.tables.forms import BaseForm
from sns_site.tables.live.fragments import Button
from sns_site.tables.live.scene import Scene
from sns_site.tables.sheets.stored_sheets import id_of, is_stored, out_of_play, row_of
from sns_site.tables.views.responses import dialog, form_dialog, get_or_post, live_page, posted
from sns_site.tables.wording import word

from ..models import Enemy
from ..preparation.capture import as_library_sheet
from ..preparation.forms import check_can_fight
from ..preparation.library import LibraryFull, adding_to_library, told_apart
from . import regions


@require_GET
@gm_only
def page(caller: Caller, stored: Id) -> HttpResponse:
    """The parts of the Sheet and Gear pages. No socket knows this sheet, so taps redraw them."""
    if not is_stored(stored):
        raise Http404
    scene, is_enemy = caller.scene(stored), isinstance(row_of(caller.table, stored), Enemy)
    notes = regions.notes(scene)
    own_notes = tuple(card for card in notes.cards if stored in card.source)
    listed = scene.view.state.options.counters
    context = {
        "stored": stored,
        "is_enemy": is_enemy,
        "sheet": (
            regions.profile(scene),
            _skills(scene),
            regions.counters(scene) if listed else "",
            replace(notes, cards=own_notes),
        ),
        "gear": (gear.held(scene), gear.pack(scene), _purse(scene)),
    }
    return live_page(caller, "combat/sheet/stored.html", context)


def _skills(scene: Scene) -> regions.Tiles:
    """There is nobody to roll for, so a tap changes the skill."""
    state, fighter = scene.view.state, scene.view.state.fighters[scene.subject]
    tiles = (
        Button(
            label=word(skill.name),
            hint=regions.dice_of(state.house, fighter, skill),
            dialog=url("correct", scene.table, fighter.id, key),
        )
        for key, skill in skills_of(scene.view.preset, state).items()
    )
    remark = _("Tap a skill to change it.")
    return regions.Tiles(title=_("Skills"), tiles=tuple(tiles), remark=remark, buttons=())


def _purse(scene: Scene) -> Button:
    money = scene.view.state.fighters[scene.subject].money
    label = f"{word(Field.MONEY)}: {money}"
    return Button(label=label, dialog=url("correct", scene.table, scene.subject, Field.MONEY))


class SaveEnemyForm(BaseForm):
    name = field_for(Fighter, "name", label=gettext_lazy("Name"))

    def __init__(
        self, data: QueryDict | None, table_id: str, sheet: Fighter, *, copy: bool
    ) -> None:
        super().__init__(data, initial={"name": sheet.name})
        self._table, self._sheet = table_id, sheet
        library = () if copy else Enemy.objects.filter(table=table_id)
        namesakes = [enemy for enemy in library if str(enemy).casefold() == sheet.name.casefold()]
        self._namesakes = {str(enemy.pk): enemy for enemy in namesakes}
        if namesakes:
            instead = _("In place of {name}: {summary}")
            choices = [
                (each.pk, instead.format(name=each.label, summary=each.summary))
                for each in told_apart(namesakes)
            ]
            self.fields["replaces"] = forms.ChoiceField(
                label=_("Save it"),
                choices=[("", _("As a new enemy")), *choices],
                required=False,
                initial="",
                widget=forms.RadioSelect,
            )

    def clean(self) -> None:
        check_can_fight(self._sheet)

    def enemy(self) -> Enemy:
        replaced = self._namesakes.get(self.cleaned_data.get("replaces", ""))
        enemy = replaced or Enemy(table_id=self._table)
        enemy.sheet = replace(self._sheet, name=self.cleaned_data["name"])
        return enemy


@get_or_post
@gm_only
def save_enemy(caller: Caller, who: Id) -> HttpResponse:
    """From the board, or as a copy of a stored sheet."""
    fighter, copy = caller.played(who), is_stored(who)
    sheet = replace(out_of_play(fighter), side=Side.ENEMIES) if copy else as_library_sheet(fighter)
    form = SaveEnemyForm(posted(caller.request), caller.table, sheet, copy=copy)
    if form.is_valid():
        try:
            with adding_to_library(caller):
                (enemy := form.enemy()).save()
        except LibraryFull as full:
            form.add_error(None, str(full))
        else:
            return dialog(
                caller, "combat/sheet/saved_enemy.html", {"enemy": enemy, "who": id_of(enemy)}
            )
    return form_dialog(caller, form, _("Make a copy") if copy else _("Keep in the library"))
