"""The commands ``serve`` and ``site``."""

import sys
from pathlib import Path

import click
import ifaddr

from tictable._analysis.open_tables import OpenTables
from tictable._commands import warn
from tictable._commands.options import tables_option
from tictable._storage.finding import Folders

from ._app import application
from ._listening import connection_limit, listen
from ._loop import Loop
from ._site import write_site

_LOOPBACK_FOR = {"0.0.0.0": "127.0.0.1", "::": "::1"}


@click.command("serve")
@click.option("--host", default="127.0.0.1", show_default=True, help="0.0.0.0 lets others join.")
@click.option("--port", default=8000, show_default=True, type=click.IntRange(0, 65535))
@tables_option
@click.option("--also-tables", metavar="DIR", help="Another folder, searched before your own.")
def serve_command(host: str, port: int, tables: str | None, also_tables: str | None) -> None:
    """Serve the page and the API."""
    listener = listen(host, port)
    address, port = listener.getsockname()[:2]
    max_connections = connection_limit()
    folders = Folders(tables, also_tables)
    open_tables = OpenTables(folders)
    sound, damaged = open_tables.survey()
    for warning in [*folders.warnings(), *map(str, damaged.values())]:
        warn(warning)

    everywhere = address in _LOOPBACK_FOR
    lines = [f"Play at {_url(_LOOPBACK_FOR.get(address, address), port)}"]
    for other in _network_addresses() if everywhere else []:
        lines.append(f"From another device on this network: {_url(other, port)}")
    lines += [
        f"Tables: {', '.join(table.game for table in sound)}",
        f"Connections: up to {max_connections:,}",
        "Ctrl-C stops the server.",
    ]
    del sound  # This frame lasts, and must not keep a replaced table's file open.
    click.echo("\n".join(lines))
    Loop(application(open_tables), listener, max_connections).run()


@click.command("site")
@click.argument("folder", metavar="DIR", type=click.Path(file_okay=False, path_type=Path))
@tables_option
def site_command(folder: Path, tables: str | None) -> None:
    """Write the page as static files, with the games of nine squares."""
    games = write_site(folder, OpenTables(Folders(tables)))
    click.echo(
        f"Wrote {folder}, with {', '.join(games)}. Copy it to any static host, or try it here:\n"
        f'  {Path(sys.executable).name} -m http.server --bind 127.0.0.1 --directory "{folder}" 8765'
    )


def _url(address: str, port: int) -> str:
    return f"http://[{address}]:{port}/" if ":" in address else f"http://{address}:{port}/"


def _network_addresses() -> list[str]:
    """This machine's IPv4 addresses, other than loopback and link-local ones."""
    addresses = [ip.ip for adapter in ifaddr.get_adapters() for ip in adapter.ips]
    return [a for a in addresses if isinstance(a, str) and not a.startswith(("127.", "169.254."))]
