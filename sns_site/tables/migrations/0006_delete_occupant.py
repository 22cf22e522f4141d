from django.db import migrations


class Migration(migrations.Migration):
    dependencies = [("tables", "0005_occupants_become_devices")]

    operations = [migrations.DeleteModel(name="Occupant")]
