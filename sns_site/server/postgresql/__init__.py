"""Django's PostgreSQL backend, with a limit on how long anything waits for the database."""
