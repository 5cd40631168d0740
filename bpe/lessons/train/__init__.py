"""Train: every merge of BPE."""
