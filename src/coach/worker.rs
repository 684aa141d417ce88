//! The thread that judges positions while play goes on.
