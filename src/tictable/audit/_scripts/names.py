"""What people's names for things mean. Names only suggest: probing has to confirm."""

import re

#: The roles of parameters and variables, by the words in their names. The first match counts.
_ROLES = {
    "observation": r"obs|observation",
    "configuration": r"config|configuration",
    "alpha": r"alpha|alfa",
    "beta": r"beta",
    "maximizing": r".*(maximi[sz]|maximizador).*|(is_?)?max(_?(player|turn|or_min))?",
    "minimizing": r".*minimi[sz].*|is_?min",
    "over": r".*(over|winner|won|ended|finished|running|active|going|playing).*|done",
    "level": r".*(difficulty|level).*|(\w+_)?mode",
    "depth": r".*(depth|profund).*|ply|plies",
    "measure": r"(\w+_)?(size|width|height|rows|cols|font)",
    "board": r".*(board|grid|tablero|tabuleiro|plateau).*|(\w+_)?state|b|bo|brd|game|cells|field",
    "empty": r"(empty|blank)(_(symbol|cell|mark|sign|char))?",
    "window": r"root|master|parent|screen|window|win|surface|canvas",
    "theirs": r"(\w+_)?(opp(onent)?|other|enemy|hu(man)?|user|person)(_?{MARK})?|h_{MARK}",
    "mine": r"(\w+_)?(ai|bot|com|comp(uter)?|cpu|machine|my|me|agent|ia|pc)(_?{MARK})?|c_{MARK}",
    "mover": r"((cur|curr(ent)?|active|whose|next)_?)?({MARK}|turn|jugador|player_{MARK})|to_move",
    "label": r"name|label",
}
_MARK = "(player|mark|marker|letter|symbol|sym|sign|piece|token|char|side|colou?r|choice)"
_PATTERNS = {role: re.compile(text.replace("{MARK}", _MARK)) for role, text in _ROLES.items()}

DICE = ("random", "Random", "SystemRandom", "secrets", "randint", "randrange", "shuffle")
MARK_ROLES = ("mine", "theirs", "mover")
#: Levels that mean "as well as it can", the strongest first.
HARDEST = ("impossible", "unbeatable", "perfect", "expert", "minimax", "hard")

#: The kinds of function, by words that their names hold.
_KINDS = {
    "mover": "move|moves|movimiento|turn|ai|ia|bot|comp|computer|cpu|agent|choose|pick|select"
    "|strategy|decide|decision|act|action|best|minimax|minmax|negamax|mcts|search|solve|play",
    "no_mover": "print|draw|display|show|render|is|init|reset|restart|main|human|user|click"
    "|input|available|possible|legal|valid|empty|free|save|load|write|delete|remove|test|undo",
    "weak": "random|rand|easy|medium|dumb|naive|beginner",
    "learner": "train|training|learn|fit|reward|epsilon",
    "widget": "button|buttons|btn|btns|labels|rects|scores|images",
}

#: The usual names of the rules functions, without a leading get_, check_, is_ and so on.
_RULES = {
    "winner": r"win|winner|won|winning|wins|victory|who_won|player_won|player_wins|win_check",
    "terminal": r"terminal|terminal_test|terminal_state|game_over|over|finished|final_state",
    "utility": r"utility|evaluate|score|board_score",
    "full": r"full|board_full|full_board|board_is_full|moves_left",
    "player": r"player|current_player|whose_turn|to_move",
    "actions": r"actions|moves|(available|possible|legal|valid|empty|free)_(moves|cells|squares)",
    "result": r"result",
}


def snake(name: str) -> str:
    return re.sub(r"(?<=[a-z])(?=[A-Z])", "_", name).lower().strip("_")


def role_of(name: str) -> str | None:
    name = snake(name)
    return next((role for role, pattern in _PATTERNS.items() if pattern.fullmatch(name)), None)


def sounds_like(kind: str, name: str) -> bool:
    words = re.split(r"[_.\d]", snake(name).replace("draw_move", "move"))  # As in drawing lots.
    return any(word in _KINDS[kind].split("|") for word in words)


def rule_named(name: str) -> str | None:
    name = re.sub(r"^((get|check|is|has|find|for|if|calculate)_)+", "", snake(name))
    return next((rule for rule, pattern in _RULES.items() if re.fullmatch(pattern, name)), None)
