"""Race BPE: choose any merges, and try to beat the greedy choice."""
