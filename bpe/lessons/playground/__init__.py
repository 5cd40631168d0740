"""The playground: a text, a chat or some documents, under any tokenizer."""
