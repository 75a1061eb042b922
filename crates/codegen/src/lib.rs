//! STG to machine code.
