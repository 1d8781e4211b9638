from tictable._commands import main

main(prog_name="tictable")
