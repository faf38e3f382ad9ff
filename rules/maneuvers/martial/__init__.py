"""The martial arts proficiencies of AD&D Version 2.6."""
