"""The injury rules of Novus, first edition: a file for each rule, headed by its id."""
