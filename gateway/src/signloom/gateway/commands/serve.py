"""`signloom serve`."""

import click

from signloom.gateway.components import entry_points
from signloom.shared.serving.server import run_server


@click.command()
@click.argument("service", type=click.Choice(["gateway", *entry_points("services")]), default="gateway")
@click.option("--host", default="127.0.0.1", show_default=True)
@click.option("--port", type=click.IntRange(0, 65535), default=8080, show_default=True)
def serve(service: str, host: str, port: int) -> None:
    """Serve the gateway, or one SERVICE, over HTTP."""
    if service == "gateway":
        from signloom.gateway.access.guard import check_before_serving  # other images lack its packages

        check_before_serving(host)
    run_server(service, host, port)
