from ludemes.library.boards import load_board as load_board
