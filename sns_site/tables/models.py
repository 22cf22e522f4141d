import secrets
from collections.abc import Iterable
from typing import Self, cast

import msgspec
from django.db import models
from django.utils.crypto import get_random_string
from django.utils.translation import gettext as _

from sns_site.rules.history import History
from sns_site.rules.model.events import Event
from sns_site.rules.model.fighters import Fighter
from sns_site.rules.model.limits import MAX_NAME
from sns_site.rules.model.state import State
from sns_site.rules.wording.event_kinds import EventKind

from .addresses import url
from .journal.storage import FORMAT, read_fighter, unpack_state

CODE_ALPHABET = "23456789ABCDEFGHJKMNPQRSTUVWXYZ"  # Nothing that looks like something else.
CODE_LENGTH = 6

MAX_NOTE_TEXT = 4000
# Earlier versions count too, for as long as undo can bring them back.
MAX_NOTES = 2500

MAX_READY = 20


def new_table_id() -> str:
    return get_random_string(10, CODE_ALPHABET.lower())


def new_code() -> str:
    return get_random_string(CODE_LENGTH, CODE_ALPHABET)


def new_secret() -> str:
    return secrets.token_urlsafe(18)


class Status(models.TextChoices):
    """Importing and deleting take many transactions. Meanwhile nobody finds the table."""

    IMPORTING = "importing"
    OPEN = "open"
    DELETING = "deleting"


class OpenTables(models.Manager["Table"]):
    def get_queryset(self) -> models.QuerySet["Table"]:
        return super().get_queryset().filter(status=Status.OPEN)


class Table(models.Model):
    id = models.CharField(primary_key=True, max_length=10, default=new_table_id)
    name = models.CharField(max_length=MAX_NAME)
    code = models.CharField(max_length=CODE_LENGTH, unique=True, default=new_code)
    joining_open = models.BooleanField(default=True)
    version = models.PositiveIntegerField(default=0)
    done = models.JSONField(default=list)
    undone = models.JSONField(default=list)
    retractable_by = models.CharField(max_length=MAX_NAME, blank=True)
    # Rises with every step, and with every other change that screens show.
    revision = models.PositiveIntegerField(default=0)
    played = models.DateTimeField(auto_now=True)
    status = models.CharField(max_length=10, choices=Status, default=Status.OPEN)
    # Whether its snapshots have an annex. Other tables are spared the queries for one.
    annexed = models.BooleanField(default=False)

    objects = OpenTables()
    of_any_status = models.Manager["Table"]()

    class Meta:
        ordering = ["-played"]

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return url("fight", self.pk)

    @property
    def history(self) -> History:
        return History(self.version, tuple(self.done), tuple(self.undone), self.retractable_by)


class Role(models.TextChoices):
    GM = "gm"
    PLAYER = "player"
    SCREEN = "screen"


class Seat(models.Model):
    """A place at a table with its secret link: the GM's, the screen's, or one character's."""

    table = models.ForeignKey(Table, models.CASCADE, related_name="seats")
    role = models.CharField(max_length=10, choices=Role)
    fighter = models.CharField(max_length=MAX_NAME, blank=True)
    secret = models.CharField(max_length=32, unique=True, default=new_secret)
    real_dice = models.BooleanField(default=False)
    # The player's device that made this character, which may make only so many.
    made_by = models.ForeignKey("Device", models.SET_NULL, null=True, related_name="made")

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["table", "role", "fighter"], name="one_seat_each")
        ]

    def __str__(self) -> str:
        return f"{self.role} {self.fighter}".strip()

    def get_absolute_url(self) -> str:
        return url("seat-link", self.secret)


class DeviceStatus(models.TextChoices):
    # Has only ever asked for a character.
    STRANGER = "stranger"
    # Is listed for the GM, with or without a seat.
    ADMITTED = "admitted"
    # Gets a seat only by the GM's approval.
    REMOVED = "removed"


def device_name(number: int, kind: str) -> str:
    name = _("Device {number}").format(number=number)
    return f"{name} ({kind})" if kind else name


class Device(models.Model):
    """A browser at a table. The browser is known by a hash of its cookie."""

    table = models.ForeignKey(Table, models.CASCADE, related_name="devices", db_index=False)
    browser = models.CharField(max_length=32, db_index=True)
    number = models.PositiveIntegerField()
    kind = models.CharField(max_length=20, blank=True)
    status = models.CharField(max_length=10, choices=DeviceStatus, default=DeviceStatus.STRANGER)
    # Whether a page has connected or acted. Until then, its seats count as free.
    confirmed = models.BooleanField(default=False)
    seats = models.ManyToManyField(Seat, related_name="devices")

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["table", "browser"], name="one_device_a_browser"),
            models.UniqueConstraint(fields=["table", "number"], name="one_device_a_number"),
        ]

    def __str__(self) -> str:
        return self.name

    @property
    def name(self) -> str:
        return device_name(self.number, self.kind)


class StoredSheet(models.Model):
    """A sheet outside the state, which is copied when it comes into play."""

    format = models.PositiveSmallIntegerField()
    data = models.JSONField()

    class Meta:
        abstract = True

    def __str__(self) -> str:
        return self.sheet.name

    @classmethod
    def of(cls, table_id: str, sheet: Fighter) -> Self:
        row = cls(table_id=table_id)
        row.sheet = sheet
        return row

    @property
    def sheet(self) -> Fighter:
        return read_fighter(msgspec.json.encode(self.data), self.format)

    @sheet.setter
    def sheet(self, sheet: Fighter) -> None:
        self.format, self.data = FORMAT, msgspec.to_builtins(sheet)


class ReadyCharacter(StoredSheet):
    """One that the join page offers, to any number of players."""

    table = models.ForeignKey(Table, models.CASCADE, related_name="ready_characters")

    class Meta:
        ordering = ["pk"]


class SeatRequest(models.Model):
    """What a device has asked of the GM: a seat, or else a new character."""

    device = models.OneToOneField(Device, models.CASCADE, related_name="request")
    seat = models.ForeignKey(Seat, models.CASCADE, null=True, related_name="requests")
    new_character = models.CharField(max_length=MAX_NAME, blank=True)
    # What the new character starts from, if not the blank sheet.
    ready = models.ForeignKey(ReadyCharacter, models.SET_NULL, null=True, related_name="requests")
    # The join code by which it came, so that it can choose again without learning a newer one.
    code = models.CharField(max_length=CODE_LENGTH, blank=True)
    declined = models.BooleanField(default=False)

    def __str__(self) -> str:
        return f"request of device {self.device_id}"


class Milestone(models.IntegerChoices):
    NONE = 0
    FIGHT_STARTS = 1
    FIGHT_ENDS = 2

    @classmethod
    def of(cls, events: Iterable[Event]) -> "Milestone":
        kinds = {event.kind for event in events}
        if EventKind.FIGHT_STARTS in kinds:
            return cls.FIGHT_STARTS
        return cls.FIGHT_ENDS if EventKind.FIGHT_ENDS in kinds else cls.NONE


class Step(models.Model):
    """One accepted command, kept for good."""

    table = models.ForeignKey(Table, models.CASCADE, related_name="steps", db_index=False)
    version = models.PositiveIntegerField()
    command_id = models.CharField(max_length=32)
    # The character whose player gave the command; empty for the GM.
    author = models.CharField(max_length=MAX_NAME, blank=True)
    undone = models.BooleanField(default=False)
    # Empty for steps from before times were kept.
    time = models.DateTimeField(null=True)
    format = models.PositiveSmallIntegerField()
    # Empty where a step only undoes or redoes another, or asks for a real die.
    events = models.BinaryField(null=True)
    # Follows from the events. It finds a fight without reading the log around it.
    milestone = models.PositiveSmallIntegerField(choices=Milestone, default=Milestone.NONE)

    class Meta:
        indexes = [models.Index(fields=["table", "milestone", "version"], name="milestones")]
        constraints = [
            models.UniqueConstraint(fields=["table", "version"], name="one_step_a_version"),
            models.UniqueConstraint(fields=["table", "command_id"], name="one_step_a_command"),
        ]

    def __str__(self) -> str:
        return f"step {self.version} of {self.table_id}"


class Checkpoint(models.Model):
    """The state after a step, kept while undo can reach it.

    It has a row of its own because SQLite reuses the room of a deleted row, not of a shrunk one.
    """

    table = models.ForeignKey(Table, models.CASCADE, related_name="checkpoints", db_index=False)
    version = models.PositiveIntegerField()
    format = models.PositiveSmallIntegerField()
    state = models.BinaryField()

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["table", "version"], name="one_state_a_version")
        ]

    def __str__(self) -> str:
        return f"state {self.version} of {self.table_id}"

    def unpack(self) -> State:
        return unpack_state(cast(bytes, self.state), self.format)


class Note(models.Model):
    """One version of a note's text. Sheets and the state refer to it by its key."""

    table = models.ForeignKey(Table, models.CASCADE, related_name="notes", db_index=False)
    key = models.CharField(max_length=MAX_NAME)
    text = models.TextField(max_length=MAX_NOTE_TEXT)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["table", "key"], name="one_note_a_key")]

    def __str__(self) -> str:
        return f"note {self.key} of {self.table_id}"


class Attempt(models.Model):
    """One try at something that is rate-limited."""

    key = models.CharField(max_length=100, db_index=True)
    expires = models.DateTimeField(db_index=True)

    def __str__(self) -> str:
        return self.key


class Receipt(models.Model):
    """A tap that wrote something other than a step. It is committed with that write."""

    class Answer(models.TextChoices):
        DONE = "done"
        LOAD = "load"

    tap = models.CharField(max_length=32, unique=True)
    created = models.DateTimeField(auto_now_add=True, db_index=True)
    # Empty until the view has answered.
    answer = models.CharField(max_length=4, choices=Answer, blank=True)
    # The page to load, unless it is the one that the tap came from.
    location = models.CharField(max_length=500, blank=True)

    def __str__(self) -> str:
        return self.tap
