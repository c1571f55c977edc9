"""The daemon: it validates requests and hands them to workers."""
