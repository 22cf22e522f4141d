from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("tables", "0002_table_status"),
    ]

    operations = [
        migrations.CreateModel(
            name="Receipt",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("tap", models.CharField(max_length=32, unique=True)),
                ("created", models.DateTimeField(auto_now_add=True, db_index=True)),
                (
                    "answer",
                    models.CharField(
                        blank=True, choices=[("done", "Done"), ("load", "Load")], max_length=4
                    ),
                ),
                ("location", models.CharField(blank=True, max_length=500)),
            ],
        ),
    ]
