//! Big integers, number formats, characters and files for the Haskell library.
