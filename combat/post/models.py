"""All of this lies outside a table's state, so undo never touches it."""

from django.db import models

from sns_site.rules.model.limits import MAX_NAME
from sns_site.tables.models import Device, Seat, Table

MAX_PROSE = 4000
MAX_POSTS = 20_000
MAX_DRAFT = 50
MAX_HOURS = 30 * 24
MAX_MARK = 200
MAX_ADDRESS = 2048
ROUND_MARK = "⟳"
END_MARK = "■"


class PostalTable(models.Model):
    """How a table plays by post, and how far the clerk has followed it."""

    table = models.OneToOneField(Table, models.CASCADE, primary_key=True, related_name="postal")
    by_post = models.BooleanField(default=False)
    auto_rounds = models.BooleanField(default=False)
    # The time that anyone has to act, or 0 for no deadline. None counts from before `hours_set`.
    hours = models.PositiveSmallIntegerField(default=0)
    hours_set = models.DateTimeField(null=True)
    markup = models.CharField(max_length=10, default="bbcode")
    round_mark = models.CharField(max_length=MAX_MARK, default=ROUND_MARK)
    end_mark = models.CharField(max_length=MAX_MARK, default=END_MARK)

    # The table's revision when the clerk last looked, and what it found.
    attended = models.PositiveIntegerField(null=True)
    calls = models.JSONField(default=list)
    deadline = models.DateTimeField(null=True)
    # The version of the clerk's latest step, and how many deadlines in a row nobody has met.
    moved = models.PositiveIntegerField(null=True)
    missed = models.PositiveSmallIntegerField(default=0)

    def __str__(self) -> str:
        return f"play by post at {self.table_id}"


class Post(models.Model):
    """Prose in the log. It follows the step of its `version`, and may belong `to_step`."""

    table = models.ForeignKey(Table, models.CASCADE, related_name="posts", db_index=False)
    version = models.PositiveIntegerField()
    to_step = models.BooleanField(default=False)
    # The character whose player wrote it, and their name at the time. Both are empty for the GM.
    fighter = models.CharField(max_length=MAX_NAME, blank=True)
    author = models.CharField(max_length=MAX_NAME, blank=True)
    text = models.TextField(max_length=MAX_PROSE)
    # The GM wrote it for a step that players cannot see.
    secret = models.BooleanField(default=False)
    time = models.DateTimeField()
    corrected = models.DateTimeField(null=True)
    # The page's name for this text, so that it is saved once however many taps carry it.
    draft = models.CharField(max_length=MAX_DRAFT, blank=True)

    class Meta:
        ordering = ["version", "pk"]
        indexes = [models.Index(fields=["table", "version"], name="posts_in_order")]

    def __str__(self) -> str:
        return f"post {self.pk} at {self.table_id}"


class Reader(models.Model):
    """What the person in a seat has seen and copied, on any of their devices."""

    seat = models.OneToOneField(Seat, models.CASCADE, primary_key=True, related_name="reader")
    # The latest version that a page in sight has shown them.
    looked = models.PositiveIntegerField(null=True)
    # The time of the newest entry of the log that they have read.
    read = models.DateTimeField(null=True)
    # The time of the newest entry that they have copied for the forum.
    copied = models.DateTimeField(null=True)
    discord_user = models.CharField(max_length=20, blank=True)

    def __str__(self) -> str:
        return f"reader in seat {self.seat_id}"


class Failure(models.TextChoices):
    UNREACHABLE = "unreachable"
    UNANSWERED = "unanswered"
    BUSY = "busy"
    FAULT = "fault"
    GONE = "gone"
    REFUSED = "refused"


class Destination(models.Model):
    """Where notices go: a device's push subscription, or else the table's Discord webhook."""

    table = models.ForeignKey(Table, models.CASCADE, related_name="destinations")
    device = models.OneToOneField(Device, models.CASCADE, null=True, related_name="destination")
    # These three are secrets. The address is emptied once its service says that it is gone.
    address = models.CharField(max_length=MAX_ADDRESS, blank=True)
    public_key = models.CharField(max_length=100, blank=True)
    auth = models.CharField(max_length=30, blank=True)
    language = models.CharField(max_length=10)
    # When its service takes the next message.
    not_before = models.DateTimeField()
    delivered = models.DateTimeField(null=True)
    failed = models.DateTimeField(null=True)
    failure = models.CharField(max_length=12, choices=Failure, blank=True)
    status = models.PositiveSmallIntegerField(null=True)

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["table"], condition=models.Q(device=None), name="one_webhook_a_table"
            )
        ]

    def __str__(self) -> str:
        return f"destination {self.pk} of {self.table_id}"


class Notice(models.Model):
    """One in the queue. It holds no text, and stays once it is sent, so that it goes only once."""

    destination = models.ForeignKey(
        Destination, models.CASCADE, related_name="notices", db_index=False
    )
    cue = models.CharField(max_length=200)
    # Empty from the moment in which a worker takes it.
    due = models.DateTimeField(null=True, db_index=True)
    attempts = models.PositiveSmallIntegerField(default=0)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["destination", "cue"], name="one_notice_a_cue")
        ]

    def __str__(self) -> str:
        return self.cue


class PushKey(models.Model):
    """The one key by which push services know this server. All workers need the same."""

    private = models.CharField(max_length=50)

    def __str__(self) -> str:
        return "push key"
