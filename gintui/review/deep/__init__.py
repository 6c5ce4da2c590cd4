"""The deep review: rollouts of a match's close and faulted decisions, in a process of their own."""
