//! Literate text, CPP, lexer, layout and parser.
