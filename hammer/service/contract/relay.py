"""Where connectors reach the daemon: a second socket, beside each of its Unix sockets.

A connector is a new process for each goal, and loading gRPC would take most of its time. On this
socket it writes one line of JSON, the keywords of `Client.prove`. It reads one back: the fields of
the `ProveResponse`, or `{"error": MESSAGE}`. Closing the connection cancels the request.
"""

from pathlib import Path


def relay_socket(grpc_socket: Path) -> Path:
    return Path(f"{grpc_socket}.json")
