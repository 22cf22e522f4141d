"""The first page: the tables that a browser knows, and who may start a new one."""
