"""Stands in for making a download. It calls the test, and waits until that hangs up."""

import os
import socket

from cardlab.classroom.downloads import encoded


def until_released(port, make):
    with socket.create_connection(("127.0.0.1", port)) as line:
        line.sendall(str(os.getpid()).encode())
        line.recv(1)
    return encoded(make)
