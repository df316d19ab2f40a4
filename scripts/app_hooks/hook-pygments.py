"""In place of PyInstaller's own hook, which takes along a lexer for each of 500 languages."""

hiddenimports = ["pygments.lexers.python"]
