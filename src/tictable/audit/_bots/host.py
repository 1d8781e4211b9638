"""The child process in which a Python bot runs, so that it can be stopped whatever it does.

It is given a Job, and first writes a BotProfile or a BotError. Then it answers each Question with
a Reply, ``rules`` with the checks of the bot's rules functions, and ``reload`` with whether it
could load the bot afresh.
"""

import os
import random
import sys
from contextlib import suppress
from typing import TextIO

from tictable.audit._adapters.named import function_in, styled
from tictable.audit._adapters.rules import check_rules
from tictable.audit._adapters.running import UNWRITTEN, Adapter, loaded
from tictable.audit._bots.bot import BotError, BotProfile, NoVerdictError
from tictable.audit._bots.job import Job, packed, unpacked
from tictable.audit._discovery.choosing import discover
from tictable.audit._discovery.rule_calls import with_rules
from tictable.audit._discovery.script import Script
from tictable.audit._scripts import loading


def main(job: Job) -> None:
    requests, replies = _private_streams()

    def say(message: object) -> None:
        print(packed(message), file=replies, flush=True)

    random.seed(job.scope.seed)  # So that an audit of a bot that uses it can be repeated.
    loading.SUBMISSION[:] = job.submission
    load = _named if job.kind == "named" else _adapted
    try:
        if job.kind == "discover":
            say(discover(job))
            return
        adapter, profile = loaded(lambda: load(job))
    except Exception as error:  # The bot's own have all become BotError, so any other is ours.
        why = f"The audit cannot follow its code: {error!r}. Write an adapter."
        say(error if isinstance(error, BotError) else NoVerdictError(why))
        return
    say(profile)

    for request in map(unpacked, requests):
        if request == "rules":
            say(check_rules(adapter, job.scope.table.rules))
        elif request == "reload":
            if is_file := loading.is_path(job.script):  # A module cannot be made to forget.
                adapter, _ = load(job)
            say(is_file)
        else:
            say(adapter(request))


def _private_streams() -> tuple[TextIO, TextIO]:
    """Take standard input and output for ourselves. The bot reads nothing and prints to nowhere."""
    requests, replies = os.fdopen(os.dup(0)), os.fdopen(os.dup(1), "w")
    nowhere = os.open(os.devnull, os.O_RDWR)
    os.dup2(nowhere, 0)
    os.dup2(nowhere, 1)
    return requests, replies


def _named(job: Job) -> tuple[Adapter, BotProfile]:
    """A function that is taken at its word, in a file that is imported as Python would."""
    script, name, scope, game = job.script, job.name, job.scope, job.scope.table.rules
    module = loading.load_script(script, whole=True)
    convention = styled(function_in(module, name), name, f"bot.{name}", job.form, game)
    convention = convention._replace(plays=scope.plays or "both", starts=scope.starts or "X")
    if loading.is_path(script):
        with suppress(Exception):  # The audit does not depend on reading the source.
            read = Script(module, loading.loaded_source(), game)
            mover = next((each for each in read.source.functions if str(each) == name), None)
            convention = with_rules(read, convention, mover)
    text = convention.adapter(game, loading.loading_code(script, job.adapter_file, whole=True))
    adapter = Adapter(convention.adapter(game), bot=module)
    return adapter, BotProfile(convention.sentence(game), adapter=text)


def _adapted(job: Job) -> tuple[Adapter, BotProfile]:
    file = job.adapter_file
    text = job.adapter or file.read_text("utf-8-sig")
    adapter = Adapter(text, UNWRITTEN if job.adapter else str(file), __file__=str(file))
    plays, starts = str(adapter.names.get("PLAYS", "both")), str(adapter.names.get("STARTS", "X"))
    if not {plays.lower(), starts.lower()} <= {"x", "o", "both"}:
        raise BotError('PLAYS and STARTS must each be "X", "O" or "both".')
    return adapter, BotProfile(f"Called move in the adapter {file.name}.", True, "", plays, starts)


if __name__ == "__main__":
    main(unpacked(sys.argv[1]))
