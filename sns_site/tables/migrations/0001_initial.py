import django.db.models.deletion
from django.db import migrations, models

import sns_site.tables.models


class Migration(migrations.Migration):
    initial = True

    dependencies = []

    operations = [
        migrations.CreateModel(
            name="Attempt",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("key", models.CharField(db_index=True, max_length=100)),
                ("expires", models.DateTimeField(db_index=True)),
            ],
        ),
        migrations.CreateModel(
            name="Table",
            fields=[
                (
                    "id",
                    models.CharField(
                        default=sns_site.tables.models.new_table_id,
                        max_length=10,
                        primary_key=True,
                        serialize=False,
                    ),
                ),
                ("name", models.CharField(max_length=80)),
                (
                    "code",
                    models.CharField(
                        default=sns_site.tables.models.new_code, max_length=6, unique=True
                    ),
                ),
                ("joining_open", models.BooleanField(default=True)),
                ("version", models.PositiveIntegerField(default=0)),
                ("done", models.JSONField(default=list)),
                ("undone", models.JSONField(default=list)),
                ("retractable_by", models.CharField(blank=True, max_length=80)),
                ("revision", models.PositiveIntegerField(default=0)),
                ("played", models.DateTimeField(auto_now=True)),
            ],
            options={
                "ordering": ["-played"],
            },
        ),
        migrations.CreateModel(
            name="Seat",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "role",
                    models.CharField(
                        choices=[("gm", "Gm"), ("player", "Player"), ("screen", "Screen")],
                        max_length=10,
                    ),
                ),
                ("fighter", models.CharField(blank=True, max_length=80)),
                (
                    "secret",
                    models.CharField(
                        default=sns_site.tables.models.new_secret, max_length=32, unique=True
                    ),
                ),
                ("real_dice", models.BooleanField(default=False)),
                (
                    "table",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="seats",
                        to="tables.table",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Checkpoint",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("version", models.PositiveIntegerField()),
                ("format", models.PositiveSmallIntegerField()),
                ("state", models.BinaryField()),
                (
                    "table",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="checkpoints",
                        to="tables.table",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Occupant",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("browser", models.CharField(db_index=True, max_length=32)),
                ("approved", models.BooleanField(default=True)),
                (
                    "seat",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="occupants",
                        to="tables.seat",
                    ),
                ),
            ],
            options={
                "constraints": [
                    models.UniqueConstraint(fields=("seat", "browser"), name="sits_once")
                ],
            },
        ),
        migrations.CreateModel(
            name="Step",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("version", models.PositiveIntegerField()),
                ("command_id", models.CharField(max_length=32)),
                ("author", models.CharField(blank=True, max_length=80)),
                ("undone", models.BooleanField(default=False)),
                ("format", models.PositiveSmallIntegerField()),
                ("events", models.BinaryField(null=True)),
                (
                    "milestone",
                    models.PositiveSmallIntegerField(
                        choices=[(0, "None"), (1, "Fight Starts"), (2, "Fight Ends")], default=0
                    ),
                ),
                (
                    "table",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="steps",
                        to="tables.table",
                    ),
                ),
            ],
            options={
                "indexes": [
                    models.Index(fields=["table", "milestone", "version"], name="milestones")
                ],
                "constraints": [
                    models.UniqueConstraint(fields=("table", "version"), name="one_step_a_version"),
                    models.UniqueConstraint(
                        fields=("table", "command_id"), name="one_step_a_command"
                    ),
                ],
            },
        ),
        migrations.AddConstraint(
            model_name="seat",
            constraint=models.UniqueConstraint(
                fields=("table", "role", "fighter"), name="one_seat_each"
            ),
        ),
        migrations.AddConstraint(
            model_name="checkpoint",
            constraint=models.UniqueConstraint(
                fields=("table", "version"), name="one_state_a_version"
            ),
        ),
    ]
