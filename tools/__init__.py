"""Programs for working on gintui: benchmarks, the monkey, pictures and the translation catalogue."""
