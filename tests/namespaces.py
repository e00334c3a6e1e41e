"""Two network namespaces joined by a cable, and to nothing else."""

import ctypes
import os
import shutil
import subprocess
from contextlib import contextmanager
from pathlib import Path

import pytest

MIND_ADDRESS = "10.77.0.1"


def ip(command):
    subprocess.run(["ip", *command.split()], check=True)


def two_hosts(cleanup):
    """The names of Mien's host and of a far one."""
    if not (shutil.which("ip") and os.geteuid() == 0):
        pytest.skip("needs root and iproute2")
    mind_host, far_host = hosts = f"mien-mind-{os.getpid()}", f"mien-far-{os.getpid()}"
    for host in hosts:
        ip(f"netns add {host}")
        cleanup.callback(ip, f"netns delete {host}")
    ip(f"-n {mind_host} link add cable type veth peer name cable netns {far_host}")
    for number, host in enumerate(hosts, start=1):
        for command in (f"address add 10.77.0.{number}/24 dev cable", "link set lo up", "link set cable up"):
            ip(f"-n {host} {command}")
        ip(f"-n {host} route add 224.0.0.0/4 dev cable")
    return hosts


@contextmanager
def on_host(host):
    """The sockets, threads and programs that this thread makes meanwhile stay on that host."""
    with Path("/proc/thread-self/ns/net").open() as home, Path("/run/netns", host).open() as away:
        _enter(away)
        try:
            yield
        finally:
            _enter(home)


def _enter(namespace):
    if ctypes.CDLL(None, use_errno=True).setns(namespace.fileno(), 0):
        raise OSError(ctypes.get_errno(), "setns")
