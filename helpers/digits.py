"""Write numbers with as many digits as a reader needs."""

import math


def count_text(count: float) -> str:
    """Write a count, which weights may have made fractional."""
    return f"{count:,.0f}" if count >= 100 or count % 1 == 0 else f"{count:.3g}"


def shares_text(*shares: float, figures: int = 2) -> list[str]:
    """Write shares alike: to three places, or more if they are very near 0 or 1."""
    sizes = [abs(share) for share in shares if not math.isnan(share)]
    furthest = max((min(size, 1 - size) for size in sizes), default=0)
    # So many significant figures of the distance from 0 or 1.
    places = figures - 1 - math.floor(math.log10(furthest)) if furthest > 1e-9 else 0
    return [
        "undefined" if math.isnan(share) else f"{share:z.{max(3, places)}f}"
        for share in shares
    ]
