"""The .model file of SentencePiece, which T5, Llama 2 and Mistral use."""
