"""QR codes, for links that are handed round on paper or on a screen."""

import re

from django.utils.html import format_html
from django.utils.safestring import SafeString
from qrcode import QRCode


def qr_svg(text: str, label: str) -> SafeString:
    """An inline `<svg class="qr">`, black on white in any theme. `label` is read out for it.

    A page may hold a hundred, so it has a fixed mask, which spares trying all eight, and one
    stroke for each run of squares, where the library's own SVG has a shape for each square.
    """
    code = QRCode(mask_pattern=2)
    code.add_data(text)
    rows = ["".join("x" if dark else " " for dark in row) for row in code.get_matrix()]
    path = "".join(
        f"M{run.start()} {y}.5h{len(run[0])}"
        for y, row in enumerate(rows)
        for run in re.finditer("x+", row)
    )
    return format_html(
        '<svg class="qr" role="img" aria-label="{0}" width="200" viewBox="0 0 {1} {1}" '
        'shape-rendering="crispEdges"><path fill="#fff" d="M0 0h{1}v{1}H0z"/>'
        '<path stroke="#000" d="{2}"/></svg>',
        label,
        len(rows),
        path,
    )
