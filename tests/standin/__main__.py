import argparse
import contextlib

from tests.standin import StandIn

parser = argparse.ArgumentParser(prog="python -m tests.standin", description=StandIn.__doc__)
parser.add_argument("--port", type=int, required=True, help="0 takes any free port")
parser.add_argument("--latency", type=float, default=0, metavar="SECONDS")
arguments = parser.parse_args()

server = StandIn(arguments.port, arguments.latency)
print(f"The stand-in is listening on {server.url}", flush=True)
with contextlib.suppress(KeyboardInterrupt):
    server.serve_forever()
