"""Work for the arm beyond a gesture: what was asked, what is said first, and how it ended."""
