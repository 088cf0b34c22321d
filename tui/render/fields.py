"""A form's fields in words. The shell knows a field by its key, and a form by its label."""

import re
from collections.abc import Iterable

from domain.fields import Field


def about_field(field: Field) -> str:
    """What to type into it."""
    span = f"From {field.low} to {field.high}." * (field.kind == "number")
    return f"{span} {field.help[:1].upper()}{field.help[1:]}".strip()


def with_labels(refusal: str, fields: Iterable[Field]) -> str:
    """Reword `ml is…`, `ml=…`, `free=yes` and `--port` for someone who sees only the form."""
    labels = {field.key: field.label for field in fields}
    found = r"^([\w-]+)(?= is )|(?<![\w\"-])(?:--([\w-]+)|([\w-]+)=(?:…|yes))"

    def label(match: re.Match[str]) -> str:
        key = match[1] or match[2] or match[3]
        if key not in labels:
            return match[0]
        return labels[key] if match[1] else f"“{labels[key]}”"

    return re.sub(found, label, refusal)
