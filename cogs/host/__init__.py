"""What commands run inside: the client, the one path from an interaction to a commit, and the error boundary."""
