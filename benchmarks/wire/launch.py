"""`python -m benchmarks.wire.launch PORT MODULE ARGUMENTS...`

Point discord.py at the stand-in on that loopback port, then call the module's own `main`.
"""

import sys
from importlib import import_module

from discord.gateway import DiscordWebSocket
from discord.http import Route
from yarl import URL

HOST = "127.0.0.1"

if __name__ == "__main__":
    port, module, *arguments = sys.argv[1:]
    Route.BASE = f"http://{HOST}:{int(port)}/api"
    DiscordWebSocket.DEFAULT_GATEWAY = URL(f"ws://{HOST}:{int(port)}/gateway")
    sys.exit(import_module(module).main(arguments))
