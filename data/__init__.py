"""What is stored or exchanged: the SQLite store, stat lines, import and export."""
