"""The catalogue as a spreadsheet. Nothing here needs a database."""
