"""The Discord side: a module of commands for each area. Importing one registers its commands and buttons."""
