"""Swiss and duplicate tournaments: entries, pairing, results and standings."""
