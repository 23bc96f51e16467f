"""Draw a Vega-Lite spec as a picture, with no browser and no network."""

from typing import Any

PICTURES = (".png", ".svg", ".pdf")
_SIZE = {"width": 560, "height": 320}


def picture(spec: dict[str, Any], suffix: str) -> bytes:
    import vl_convert  # It would slow every other command.

    if suffix == ".svg":
        return vl_convert.vegalite_to_svg(spec | _SIZE, allowed_base_urls=[]).encode()
    if suffix == ".pdf":
        return vl_convert.vegalite_to_pdf(spec | _SIZE, allowed_base_urls=[])
    return vl_convert.vegalite_to_png(spec | _SIZE, scale=2, allowed_base_urls=[])
