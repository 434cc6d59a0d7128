"""`cardlab publish`: write a folder that is ready for Binder or a server."""
