"""What it takes to run the bot for years: settings, logs, backups and checks."""

BACKUPS_KEPT = 7
