import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("tables", "0007_step_time_and_annex"),
    ]

    operations = [
        migrations.CreateModel(
            name="PostalTable",
            fields=[
                (
                    "table",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        primary_key=True,
                        related_name="postal",
                        serialize=False,
                        to="tables.table",
                    ),
                ),
                ("by_post", models.BooleanField(default=False)),
                ("auto_rounds", models.BooleanField(default=False)),
                ("hours", models.PositiveSmallIntegerField(default=0)),
                ("hours_set", models.DateTimeField(null=True)),
                ("markup", models.CharField(default="bbcode", max_length=10)),
                ("round_mark", models.CharField(default="⟳", max_length=200)),
                ("end_mark", models.CharField(default="■", max_length=200)),
                ("attended", models.PositiveIntegerField(null=True)),
                ("calls", models.JSONField(default=list)),
                ("deadline", models.DateTimeField(null=True)),
                ("moved", models.PositiveIntegerField(null=True)),
                ("missed", models.PositiveSmallIntegerField(default=0)),
            ],
        ),
        migrations.CreateModel(
            name="PushKey",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("private", models.CharField(max_length=50)),
            ],
        ),
        migrations.CreateModel(
            name="Reader",
            fields=[
                (
                    "seat",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        primary_key=True,
                        related_name="reader",
                        serialize=False,
                        to="tables.seat",
                    ),
                ),
                ("looked", models.PositiveIntegerField(null=True)),
                ("read", models.DateTimeField(null=True)),
                ("copied", models.DateTimeField(null=True)),
                ("discord_user", models.CharField(blank=True, max_length=20)),
            ],
        ),
        migrations.CreateModel(
            name="Destination",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("address", models.CharField(blank=True, max_length=2048)),
                ("public_key", models.CharField(blank=True, max_length=100)),
                ("auth", models.CharField(blank=True, max_length=30)),
                ("language", models.CharField(max_length=10)),
                ("not_before", models.DateTimeField()),
                ("delivered", models.DateTimeField(null=True)),
                ("failed", models.DateTimeField(null=True)),
                (
                    "failure",
                    models.CharField(
                        blank=True,
                        choices=[
                            ("unreachable", "Unreachable"),
                            ("unanswered", "Unanswered"),
                            ("busy", "Busy"),
                            ("fault", "Fault"),
                            ("gone", "Gone"),
                            ("refused", "Refused"),
                        ],
                        max_length=12,
                    ),
                ),
                ("status", models.PositiveSmallIntegerField(null=True)),
                (
                    "device",
                    models.OneToOneField(
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="destination",
                        to="tables.device",
                    ),
                ),
                (
                    "table",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="destinations",
                        to="tables.table",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Notice",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("cue", models.CharField(max_length=200)),
                ("due", models.DateTimeField(db_index=True, null=True)),
                ("attempts", models.PositiveSmallIntegerField(default=0)),
                (
                    "destination",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="notices",
                        to="post.destination",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Post",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("version", models.PositiveIntegerField()),
                ("to_step", models.BooleanField(default=False)),
                ("fighter", models.CharField(blank=True, max_length=80)),
                ("author", models.CharField(blank=True, max_length=80)),
                ("text", models.TextField(max_length=4000)),
                ("secret", models.BooleanField(default=False)),
                ("time", models.DateTimeField()),
                ("corrected", models.DateTimeField(null=True)),
                ("draft", models.CharField(blank=True, max_length=50)),
                (
                    "table",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="posts",
                        to="tables.table",
                    ),
                ),
            ],
            options={
                "ordering": ["version", "pk"],
            },
        ),
        migrations.AddConstraint(
            model_name="destination",
            constraint=models.UniqueConstraint(
                condition=models.Q(("device", None)), fields=("table",), name="one_webhook_a_table"
            ),
        ),
        migrations.AddConstraint(
            model_name="notice",
            constraint=models.UniqueConstraint(
                fields=("destination", "cue"), name="one_notice_a_cue"
            ),
        ),
        migrations.AddIndex(
            model_name="post",
            index=models.Index(fields=["table", "version"], name="posts_in_order"),
        ),
    ]
