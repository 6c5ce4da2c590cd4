"""Study: the coach's analysis of any position, typed or from a match."""
