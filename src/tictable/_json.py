"""Compact JSON, shared by the server and the commands."""

import json

to_json = json.JSONEncoder(separators=(",", ":"), check_circular=False).encode
