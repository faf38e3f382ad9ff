"""The 37 maneuvers of Cory S. Kammer's "Maneuvering for Victory", bought with weapon proficiency slots."""
