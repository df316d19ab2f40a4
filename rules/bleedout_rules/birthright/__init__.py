"""Birthright's "Injury and death" house rules: a file for each rule, headed by its id."""
