from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("tables", "0006_delete_occupant"),
    ]

    operations = [
        migrations.AddField(
            model_name="step",
            name="time",
            field=models.DateTimeField(null=True),
        ),
        migrations.AddField(
            model_name="table",
            name="annexed",
            field=models.BooleanField(default=False),
        ),
    ]
