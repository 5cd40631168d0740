"""tokenizer.json, the format of Hugging Face's `tokenizers`: a model and all of its stages."""
