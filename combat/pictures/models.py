from hashlib import sha256

from django.db import models
from django.utils import timezone

from sns_site.rules.model.pictures import KEY_LENGTH
from sns_site.tables.models import Table


class PictureUse(models.TextChoices):
    PORTRAIT = "portrait"
    BACKDROP = "backdrop"


class Picture(models.Model):
    """An upload, scaled down. It never changes, so states and library enemies name it by key."""

    table = models.ForeignKey(Table, models.CASCADE, related_name="pictures", db_index=False)
    key = models.CharField(max_length=KEY_LENGTH)
    use = models.CharField(max_length=10, choices=PictureUse)
    # When it was last found in use. Of those that no longer are, the oldest go first.
    needed = models.DateTimeField(default=timezone.now)
    webp = models.BinaryField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["table", "key"], name="one_picture_a_key")]

    def __str__(self) -> str:
        return f"{self.use} {self.key}"

    @classmethod
    def of(cls, table_id: str, use: PictureUse, webp: bytes) -> "Picture":
        key = sha256(webp).hexdigest()[:KEY_LENGTH]
        return cls(table_id=table_id, key=key, use=use, webp=webp)
