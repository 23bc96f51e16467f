"""Settings, read from the environment."""

import codecs
import os
import re
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

from platformdirs import user_data_path
from xxhash import xxh3_64_hexdigest

from .errors import SheetlakeError

DEFAULT_PORT = 8765
SHIPPED_MODELS = Path(__file__).parent / "models" / "weights"


def _setting(name: str, default: object) -> str:
    return os.environ.get(f"SHEETLAKE_{name}") or str(default)


def _home() -> Path:
    return Path(_setting("HOME", user_data_path("sheetlake", appauthor=False))).expanduser()


def _path(name: str) -> Path | None:
    return Path(own).expanduser() if (own := _setting(name, "")) else None


class Region(NamedTuple):
    """How the user's computer saves text files. The last two settle only what a file leaves in doubt."""

    code_page: str = "cp1252"
    date_order: str = ""
    decimal_mark: str = ""


@dataclass(frozen=True)
class Settings:
    """Each field defaults to its `SHEETLAKE_*` variable, but for `ray_address`, which no server may inherit."""

    home: Path = field(default_factory=_home)
    starter: bool = field(default_factory=lambda: _setting("STARTER", 1) != "0")
    models: Path | None = field(default_factory=lambda: _path("MODELS"))
    device: str = field(default_factory=lambda: _setting("DEVICE", "auto"))
    code_page: str = field(default_factory=lambda: _setting("CODE_PAGE", ""))
    date_order: str = field(default_factory=lambda: _setting("DATE_ORDER", "").lower())
    decimal_mark: str = field(default_factory=lambda: _setting("DECIMAL_MARK", "").lower())
    namespace: str = field(default_factory=lambda: _setting("NAMESPACE", "").strip())
    google_key: Path | None = field(default_factory=lambda: _path("GOOGLE_KEY"))
    ray_address: str = ""

    def __post_init__(self) -> None:
        if self.device not in ("auto", "cpu", "cuda"):
            raise SheetlakeError(f"SHEETLAKE_DEVICE is {self.device!r}; use auto, cpu or cuda.")
        if not re.fullmatch(r"([A-Za-z][A-Za-z0-9_.]{0,31})?", self.namespace):
            raise SheetlakeError(f"SHEETLAKE_NAMESPACE is {self.namespace!r}; use a short word such as LAKE.")
        if self.date_order not in ("", "dmy", "mdy"):
            raise SheetlakeError(f"SHEETLAKE_DATE_ORDER is {self.date_order!r}; use dmy or mdy.")
        if self.decimal_mark not in ("", "comma", "point"):
            raise SheetlakeError(f"SHEETLAKE_DECIMAL_MARK is {self.decimal_mark!r}; use comma or point.")
        head = re.fullmatch(r"(?:[\w-]{1,63}(?:\.[\w-]{1,63})*|\[[\da-fA-F:]+\]):(\d{1,5})", self.ray_address, re.ASCII)
        if self.ray_address not in ("", "auto") and not (head and int(head[1]) < 2**16):
            raise SheetlakeError(
                f"The Ray address is {self.ray_address!r}; use auto, or its head's HOST:PORT, such as head:6379."
            )
        try:
            codecs.lookup(self.region.code_page)
        except LookupError:
            raise SheetlakeError(f"SHEETLAKE_CODE_PAGE is {self.code_page!r}; use a name such as cp1250.") from None

    @property
    def region(self) -> Region:
        return Region(**self.chosen_region)

    @property
    def chosen_region(self) -> dict[str, str]:
        """The parts that the user set. Only these overrule what was set for a folder of the lake before."""
        return {name: own for name in Region._fields if (own := getattr(self, name))}

    @property
    def tuned_models(self) -> Path:
        """Named after the shipped models that they start from, so that an upgrade to others leaves them unused."""
        configs = ((SHIPPED_MODELS / name / "config.json").read_bytes() for name in ("reader", "kdf"))
        return self.home / "tuned" / xxh3_64_hexdigest(b"".join(configs))

    def weights(self) -> Path:
        """The folder that is set, or else what `sheetlake tune` made, or else the shipped models."""
        return self.models or (self.tuned_models if self.tuned_models.is_dir() else SHIPPED_MODELS)

    def google_key_file(self) -> Path:
        """The key of the service account that reads and writes Google spreadsheets."""
        return self.google_key or self.home / "google-key.json"

    def private_home(self) -> Path:
        """The state folder, created so that only its owner can enter it."""
        self.home.mkdir(mode=0o700, parents=True, exist_ok=True)
        return self.home


def write_private(path: Path, data: bytes) -> None:
    draft = path.with_suffix(".draft")
    draft.touch(mode=0o600)
    draft.write_bytes(data)
    draft.replace(path)
