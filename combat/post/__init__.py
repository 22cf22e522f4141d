"""Play by post: posts, deadlines, copies for a forum, and notices. Off unless a table asks."""
