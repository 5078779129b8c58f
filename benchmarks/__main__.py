"""`python -m benchmarks [GROUP]...` prints each group's figures as a Markdown table."""

import sys

from benchmarks import crowd, fits, limits, notebook, pages, site, tables

GROUPS = {
    "pages": pages.measure,
    "start": pages.measure_start,
    "views": pages.measure_views,
    "site": site.measure,
    "notebook": notebook.measure,
    "fits": fits.measure,
    "tables": tables.measure,
    "crowd": crowd.measure,
    "limits": limits.measure,
}


def shown(value: float, unit: str) -> str:
    return f"{value:,.0f} {unit}" if value >= 100 else f"{value:.3g} {unit}"


if __name__ == "__main__":
    if unknown := set(sys.argv[1:]) - set(GROUPS):
        sys.exit(f"No group is called {', '.join(unknown)}. The groups: {', '.join(GROUPS)}.")
    for name in sys.argv[1:] or GROUPS:
        print(
            f"\n### {name.capitalize()}\n\n| Work | Ours | Peer | Peer ÷ ours |\n|---|--:|--:|--:|"
        )
        for work, ours, peer, unit in GROUPS[name]():
            beside = f"{shown(peer, unit)} | {shown(peer / ours, '').strip()}" if peer else " |"
            print(f"| {work} | {shown(ours, unit)} | {beside} |", flush=True)
