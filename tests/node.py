"""Running JavaScript in Node, beside the files that `tictable site` writes."""

import json
import shutil
import subprocess

from support import skip_unless_in_ci

PRELUDE = """
import { readFileSync } from "node:fs";
import { open } from "./tictable.js";
const given = JSON.parse(readFileSync(0, "utf-8"));
const tableOf = (id) => open(JSON.parse(readFileSync(`answers/${id}.json`, "utf-8")));
const attempt = (call) => { try { return call(); } catch ({ code, message }) {
  return { code, detail: message };
} };
"""


def node():
    return shutil.which("node") or skip_unless_in_ci("No Node.js, which runs the browser module.")


def run_script(site, script, given=None):
    """What the body of an async function returns, given JSON as ``given``."""
    program = f"{PRELUDE} console.log(JSON.stringify(await (async () => {{ {script} }})()));"
    done = subprocess.run(
        [node(), "--input-type=module", "-e", program],
        cwd=site,
        input=json.dumps(given),
        capture_output=True,
        encoding="utf-8",
    )
    assert done.returncode == 0, done.stderr
    return json.loads(done.stdout)
