"""Fifth edition's rules for 0 hit points: a file for each rule, headed by its id."""
