"""Checking a bot's own rules functions on every position.

They answer in any vocabulary: "X", 1, True, "tie". So each is compared with itself. Boards fall
into cases, such as "X has won", and it is wrong where it gives one case another's usual answer.
"""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterator
from contextlib import suppress
from types import CodeType, FrameType
from typing import Any, NamedTuple

from tictable._errors import quote
from tictable._rules.game import Game
from tictable._rules.position import OTHER, Mark
from tictable._rules.reachable import reachable_positions
from tictable.audit._adapters.forms import cells_of
from tictable.audit._adapters.running import Adapter
from tictable.audit._adapters.watching import watching
from tictable.audit._bots.bot import Question, RuleCheck, reply_of
from tictable.audit._findings.answers import square_of

MAX_SQUARES = 12
_RULES = ("winner", "has_won", "terminal", "utility", "full", "player", "actions", "result")
_FIRST_ARGUMENTS: dict[str, tuple[object, ...]] = {"has_won": ("X",), "result": (0,)}
_MAX_VOCABULARY = 5
_GOES_ON, _DRAW = "the game goes on", "the game is a draw"
_WON = {f"{mark} has won" for mark in OTHER}
#: Under these names a function must tell every finished game from one that goes on.
_STRICT_NAMES = ("terminal", "is_terminal")


class _Board(NamedTuple):
    board: str
    turn: Mark
    state: str


#: A board, the other arguments, what was returned, and what is right.
_Slip = tuple[str, str, str, str]


def check_rules(adapter: Adapter, game: Game) -> list[RuleCheck]:
    """A check for each rules function of the adapter that could be understood."""
    rules = {rule: adapter.names[rule] for rule in _RULES if callable(adapter.names.get(rule))}
    if not rules or game.size > MAX_SQUARES or game.misere or not game.is_classic:
        return []
    boards = _boards(game)
    codes = {rule: _code_behind(function, rule, boards[0]) for rule, function in rules.items()}
    if not _get_the_same_form(adapter, list(codes.values()), boards):
        return []
    checks = []
    for rule, function in rules.items():
        name = code.co_name if (code := codes[rule]) else rule
        with suppress(Exception, SystemExit):  # It may not be meant for every board.
            if rule == "actions":
                slips = _actions(function, boards, game)
            elif rule == "result":
                slips = _result(function, boards, adapter)
            else:
                asked = [row for each in boards for row in _asked(function, rule, each)]
                slips = _confusions(asked, _GOES_ON if name in _STRICT_NAMES else "")
            if slips is not None:
                wrong = len({board for board, *_ in slips})
                checks.append(RuleCheck(rule, name, wrong, *(slips[0] if slips else ())))
    return checks


def _boards(game: Game) -> list[_Board]:
    """Fewest marks first."""
    boards = []
    for position, turn in reachable_positions(game, ["X"]):
        value = game.final_value(position)
        state = _GOES_ON if value is None else f"{OTHER[turn]} has won" if value else _DRAW
        boards.append(_Board(game.board_of(position, turn), turn, state))
    return boards


def _code_behind(function: Callable[..., object], rule: str, start: _Board) -> CodeType | None:
    """The bot's function that one of the adapter's calls last."""
    called = []

    def see(frame: FrameType) -> None:
        if frame.f_back and frame.f_back.f_code is function.__code__:
            called.append(frame.f_code)

    with suppress(Exception, SystemExit), watching(see):
        function(start.board, *_FIRST_ARGUMENTS.get(rule, ()))
    return called[-1] if called else None


def _get_the_same_form(adapter: Adapter, codes: list[Any], boards: list[_Board]) -> bool:
    """False if the bot converts the board to another form before its rules see it."""
    seen: list[str] = []

    def see(frame: FrameType) -> None:
        if frame.f_code in codes:
            given = frame.f_locals.values()
            seen.extend(_look(each) for each in given if _is_a_board(each, len(boards[0].board)))

    late = [each for each in boards if each.state == _GOES_ON and each.board.count(".") in (3, 4)]
    for each in (late[0], late[-1]):
        with suppress(Exception, SystemExit), watching(see):
            adapter.answer(Question(each.board, each.turn))
    made = (_look(adapter.their_board(each.board)) for each in boards if "." in each.board)
    return not seen or not set(seen).isdisjoint(made)


def _is_a_board(value: object, size: int) -> bool:
    return hasattr(value, "__len__") and len(cells_of(value)) >= size


def _look(board: object) -> str:
    return f"{type(board).__name__} {board!r}"


def _asked(function: Any, rule: str, at: _Board) -> Iterator[tuple[str, str, str, str]]:
    """Of a function whose answer depends only on the case, on a board that has one."""
    board, turn, state = at
    if rule == "has_won":
        cases = {e: state if state == f"{e} has won" else f"{e} has no line" for e in "XO"}
    elif rule == "full":
        cases = {"": "a square is free" if "." in board else "it is full"}
    elif rule == "player":
        cases = {"": f"{turn} is to move"} if state == _GOES_ON else {}
    else:
        cases = {} if rule == "utility" and state == _GOES_ON else {"": state}
    for mark, case in cases.items():
        answer = function(board, mark) if mark else function(board)
        said = quote(answer.tolist() if hasattr(answer, "tolist") else answer)
        yield board, mark and f" for {mark}", case, said


def _confusions(asked: list[tuple[str, str, str, str]], must_tell: str) -> list[_Slip] | None:
    """From rows of board, arguments, case and answer. None if its answers make no sense to us.

    No other case may share the usual answer of the case ``must_tell``.
    """
    answers: dict[str, Counter[str]] = defaultdict(Counter)
    for _, _, case, answer in asked:
        answers[case][answer] += 1
    usual = {case: counts.most_common(1)[0][0] for case, counts in answers.items()}
    unwon = Counter(answer for _, _, case, answer in asked if case not in _WON)
    for case in usual.keys() & _WON:
        # It may miss most lines, so go by those that it sees. A full board may be taken for a draw.
        said = Counter(answer for board, _, at, answer in asked if at == case and "." in board)
        seen = [answer for answer, count in said.most_common() if count > unwon[answer]]
        if not seen and not must_tell:
            return None  # It may be meant for one mark only.
        usual[case] = seen[0] if seen else usual[case]
    vocabulary = set(usual.values())
    if len(vocabulary) < 2 or len({row[3] for row in asked}) > _MAX_VOCABULARY:
        return None
    slips = []
    for board, arguments, case, answer in asked:
        if must_tell and case != must_tell and usual[case] == usual[must_tell]:
            if answer == usual[case]:
                slips.append((board, arguments, answer, f"{case}, so it should not"))
        elif answer != usual[case] and (answer in vocabulary or (case in _WON and unwon[answer])):
            slips.append((board, arguments, answer, f"{case}, so {usual[case]} is right"))
    return slips


def _actions(function: Any, boards: list[_Board], game: Game) -> list[_Slip] | None:
    def squares(board: str) -> list[Any]:
        return sorted(square_of(reply_of(each).place, game) for each in function(board))

    first = squares(boards[0].board)[0]
    if first not in (0, 1):
        return None
    slips, going_on = [], [each.board for each in boards if each.state == _GOES_ON]
    for board in going_on:
        free = [n + first for n, sign in enumerate(board) if sign == "."]
        if (given := squares(board)) != free:
            slips.append((board, "", f"the squares {given}", f"the free ones are {free}"))
    return slips if len(slips) < len(going_on) * 0.95 else None


def _result(function: Any, boards: list[_Board], adapter: Adapter) -> list[_Slip] | None:
    slips, calls = [], 0
    for board, turn, state in boards:
        for square in (n for n, sign in enumerate(board) if sign == "." and state == _GOES_ON):
            adapter.boards.clear()
            after, calls = cells_of(function(board, square)), calls + 1
            right = board[:square] + turn + board[square + 1 :]
            where = f" for square {square}"
            if after != cells_of(adapter.their_board(right)):
                slips.append((board, where, quote(after), f"the next board is {right}"))
            elif cells_of(adapter.boards[0][1]) == after:
                changed = "the board that it was given, changed"
                slips.append((board, where, changed, "it should work on a deep copy"))
    is_understood = sum(right.startswith("the next") for *_, right in slips) < calls * 0.9
    return slips if is_understood else None
