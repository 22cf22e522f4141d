"""The one way out: snapshots become scenes, scenes become regions, and sockets push them."""
