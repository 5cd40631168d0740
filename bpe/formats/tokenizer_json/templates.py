"""The post-processor of a tokenizer.json, which holds its template."""

from collections.abc import Mapping

from bpe.core.pipeline.template import Slot, Template
from bpe.formats.refusals import unsupported, unsupported_type, wrong
from bpe.formats.tokenizer_json.fields import Fields, is_id
from bpe.messages import Message, listed

_KEY = "post_processor"
_MOST_SLOTS = 100
_FIXED_TEMPLATES = {"BertProcessing": Template.bert, "RobertaProcessing": Template.roberta}


def read_template(document: Fields) -> Template:
    processors = [document.child(_KEY)] if document.has(_KEY) else []
    if processors and processors[0].get("type", str) == "Sequence":
        processors = processors[0].children("processors")
    # ByteLevel only trims offsets here, and changes no ID.
    templates = [_template(p) for p in processors if p.get("type", str) != "ByteLevel"]
    if len(templates) > 1:
        raise unsupported(Message("a template within a template"))
    return templates[0] if templates else Template()


def _template(fields: Fields) -> Template:
    name = fields.get("type", str)
    if name in _FIXED_TEMPLATES:
        return _FIXED_TEMPLATES[name](_named_id(fields, "cls"), _named_id(fields, "sep"))
    if name != "TemplateProcessing":
        raise unsupported_type(_KEY, name)
    return Template(_slots(fields, "single", "A"), _slots(fields, "pair", "AB"))


def _named_id(fields: Fields, key: str) -> int:
    match fields.get(key, list):
        case [str(), int(id)] if is_id(id):
            return id
    raise wrong(
        Message(
            "{field} must be a token and its ID, as in {example}.",
            field=fields.at(key),
            example='["<s>", 0]',
        )
    )


def _slots(template: Fields, key: str, sentences: str) -> tuple[Slot, ...]:
    slots: list[Slot] = []
    for item in template.children(key):
        fields = item.child("Sequence" if item.has("Sequence") else "SpecialToken")
        name, segment = fields.get("id", str), fields.get("type_id", int, 0)
        if not item.has("Sequence"):
            special = template.child("special_tokens").child(name)
            slots += [Slot(id, segment) for id in _ids(special)]
        elif name in tuple(sentences):
            slots.append(Slot("A" if name == "A" else "B", segment))
        else:
            raise wrong(
                Message(
                    "{field} must be {choices}.",
                    field=fields.at("id"),
                    choices=listed(sentences, "or"),
                )
            )
        if len(slots) > _MOST_SLOTS:
            raise wrong(
                Message(
                    "{field} has over {limit} parts.", field=template.at(key), limit=_MOST_SLOTS
                )
            )
    if key == "single" and not any(slot.content == "A" for slot in slots):
        raise wrong(Message("{field} has no place for the text.", field=template.at(key)))
    return tuple(slots)


def _ids(special: Fields) -> list[int]:
    ids = special.get("ids", list)
    if not all(map(is_id, ids)):
        raise wrong(Message("{field} must be a list of IDs.", field=special.at("ids")))
    return ids


def write_template(template: Template, symbols: Mapping[int, str]) -> dict[str, object] | None:
    if template == Template():
        return None

    def written(slot: Slot) -> dict[str, object]:
        if isinstance(slot.content, str):
            return {"Sequence": {"id": slot.content, "type_id": slot.segment}}
        return {"SpecialToken": {"id": symbols[slot.content], "type_id": slot.segment}}

    names = {symbols[id]: id for id in sorted(template.ids)}
    return {
        "type": "TemplateProcessing",
        "single": list(map(written, template.single)),
        "pair": list(map(written, template.pair)),
        "special_tokens": {n: {"id": n, "ids": [id], "tokens": [n]} for n, id in names.items()},
    }
