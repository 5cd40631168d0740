"""The stages around a model: normalizers, splitters, templates and decoders."""
