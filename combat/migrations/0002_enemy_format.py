from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("combat", "0001_initial")]

    operations = [
        migrations.AddField(
            model_name="enemy",
            name="format",
            field=models.PositiveSmallIntegerField(default=1),
            preserve_default=False,
        ),
    ]
