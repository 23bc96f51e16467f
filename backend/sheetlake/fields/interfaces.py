"""KDF's tags in the forms that other models take them: embeddings, sentences, and questions with answers."""

from collections.abc import Iterator

import msgspec

from .tags import Field, Tags


class Embeddings(msgspec.Struct):
    """One vector for each column."""

    embeddings: list[list[float]]


class Sentences(msgspec.Struct):
    """Each header with its tags after it, as in `Revenue [Measure] [Money] [Sum]`."""

    sentences: list[str]


class Question(msgspec.Struct):
    task: str
    question: str
    answer: str


class Questions(msgspec.Struct):
    questions: list[Question]


_PICK_QUESTIONS = {
    "natural_key": "Which column names each record?",
    "common_breakdown": "Which column would the table most often be grouped by?",
    "common_measure": "Which measure would be analysed most often?",
}
_TAG_QUESTIONS = {
    "role": "Is {} a measure or a dimension?",
    "dimension_type": "What type of thing does {} hold?",
    "measure_type": "What type of measure is {}?",
    "aggregation": "How is {} aggregated by default?",
}
_LEAST_PICKED = 0.3


def embeddings(tags: Tags) -> Embeddings:
    return Embeddings(tags.embeddings.round(4).tolist())


def sentences(tags: Tags) -> Sentences:
    picked, written = _picked(tags.reply.fields), []
    for place, field in enumerate(tags.reply.fields):
        labels = [field.role.title(), field.measure_type, field.dimension_type, (field.aggregation or "").title()]
        labels += [pick.replace("_", " ").title() for pick, own in picked.items() if own == place]
        written.append(" ".join([tags.sample.name(place), *(f"[{label}]" for label in labels if label)]))
    return Sentences(written)


def questions(tags: Tags) -> Questions:
    return Questions(list(_questions(tags)))


def _questions(tags: Tags) -> Iterator[Question]:
    fields, name = tags.reply.fields, tags.sample.name
    for pick, place in _picked(fields).items():
        yield Question(pick, _PICK_QUESTIONS[pick], name(place))
    mates: dict[int, list[int]] = {place: [] for place, field in enumerate(fields) if field.role == "measure"}
    for a, b in (pair.columns for pair in tags.reply.measure_pairs):
        mates[a].append(b)
        mates[b].append(a)
    for place, field in enumerate(fields):
        for tag, question in _TAG_QUESTIONS.items():
            if answer := getattr(field, tag):
                yield Question(tag, question.format(name(place)), answer)
        if place in mates and len(mates) > 1:
            answer = ", ".join(map(name, sorted(mates[place]))) or "none"
            yield Question("measure_pair", f"Which measures can share an axis with {name(place)}?", answer)


def _picked(fields: list[Field]) -> dict[str, int]:
    """For each pick, the best column, if it is at all likely."""
    best = {pick: max((getattr(own, pick), -place) for place, own in enumerate(fields)) for pick in _PICK_QUESTIONS}
    return {pick: -place for pick, (score, place) in best.items() if score >= _LEAST_PICKED}
