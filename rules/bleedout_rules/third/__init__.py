"""Injury and death in 3.5 and Pathfinder: a file for each rule, headed by its id."""
