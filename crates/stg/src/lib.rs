//! The STG language, and Core to STG.
