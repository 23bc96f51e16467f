"""A Ray cluster of one node, on loopback, that contacts nothing else. The tests use it too."""

import os
import secrets
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from unittest.mock import patch

# Asked to count TPUs, Ray would ask Google's metadata server about any that it found.
_HEAD = """
import sys, ray
head = ray.init(
    "local", num_cpus=int(sys.argv[1]), num_gpus=0, resources={"TPU": 0}, object_store_memory=400 << 20,
    include_dashboard=False, log_to_driver=False, logging_level="ERROR",
)
print(head.address_info["gcs_address"], flush=True)
sys.stdin.read()
"""


@contextmanager
def local_cluster(cpus: int, **variables: str) -> Iterator[str]:
    """Its address. `variables` are for its own processes. Meanwhile this process has its token."""
    with tempfile.TemporaryDirectory(prefix="ray") as home:
        # Without this file, Ray asks three clouds' metadata servers where it runs, even with usage statistics off.
        Path(home, "ray_bootstrap_config.yaml").write_text("{}")
        shared = {
            "RAY_AUTH_MODE": "token",
            "RAY_AUTH_TOKEN": secrets.token_hex(),
            "RAY_TMPDIR": home,
            # On any system, this keeps Ray to loopback, and from finding its address by a route to 8.8.8.8.
            "RAY_ENABLE_WINDOWS_OR_OSX_CLUSTER": "0",
        }
        own = os.environ | shared | variables | {"HOME": home, "USERPROFILE": home, "RAY_USAGE_STATS_ENABLED": "0"}
        command, pipe = [sys.executable, "-c", _HEAD, str(cpus)], subprocess.PIPE
        with patch.dict(os.environ, shared), subprocess.Popen(command, stdin=pipe, stdout=pipe, env=own) as head:
            assert head.stdout
            if not (address := head.stdout.readline().decode().strip()):
                raise RuntimeError("Ray did not start.")
            yield address
