import os
import subprocess
import sys


def test_onnxruntime_keeps_no_device_id_and_no_events_to_upload(tmp_path, home):
    """It would keep them in the user's cache folder. It holds back where it sees signs of CI, so none is passed on."""
    (user := tmp_path / "user").mkdir()
    variables = {name: os.environ[name] for name in ("PATH", "PYTHONPATH", "SYSTEMROOT") if name in os.environ}
    variables |= {"HOME": str(user), "SHEETLAKE_HOME": str(home), "SHEETLAKE_STARTER": "0"}
    said = subprocess.check_output([sys.executable, "-m", "sheetlake", "status"], env=variables, text=True)
    assert "CPU" in said
    assert list(user.iterdir()) == []
