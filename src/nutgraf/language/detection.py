"""Which language a text is in."""

from functools import cache
from typing import Any

from nutgraf.errors import OptionError
from nutgraf.language.stopwords import ENGLISH, stop_words
from nutgraf.language.tokens import scan

_SAMPLE = 4000  # characters
# Not "a", "in", "no", "was" or "to", which other languages have too.
_ONLY_ENGLISH = frozenset(
    "the and of with that this were from have has been not which are his she they it you but does had".split()
)
_NAMES = {
    "arabic": "ar", "chinese": "zh", "danish": "da", "dutch": "nl", "english": "en", "finnish": "fi",
    "french": "fr", "german": "de", "greek": "el", "hindi": "hi", "italian": "it", "japanese": "ja",
    "norwegian": "no", "polish": "pl", "portuguese": "pt", "russian": "ru", "spanish": "es", "swedish": "sv",
    "turkish": "tr",
}  # fmt: skip


def detect_language(text: str) -> str:
    """English unless a detector is sure of another, as detectors misjudge terse clinical notes."""
    middle = max(len(text) - _SAMPLE, 0) // 2
    forms = scan(text[middle : middle + _SAMPLE]).forms
    sample = [form.lower() for form in forms]
    english = sum(map(_ONLY_ENGLISH.__contains__, sample))
    if english >= 0.04 * len(sample):
        return "en"
    text = " ".join(forms)
    language, confidence = _detector().classify(text)
    letters = [character for character in text if character.isalpha()]
    if sum(letter > "\u024f" for letter in letters) > len(letters) / 2:
        return str(language)
    # Short words such as "mg", "po" and "od" are on many stop lists, and in every drug chart.
    words, theirs, ours = set(sample), stop_words(language), ENGLISH
    evidence = sum(1 if len(word) > 2 else 0.5 for word in words & theirs - ours if len(word) > 1 and word.isalpha())
    is_sure = confidence > 0.5 and evidence >= max(len(words & ours - theirs) + 1, 0.04 * len(words))
    return str(language) if is_sure else "en"


def language_code(name: str) -> str:
    """The ISO 639-1 code for what a user typed: "de", "de-AT" or "German"."""
    lower = str(name).lower()
    code = _NAMES.get(lower, lower.replace("_", "-").partition("-")[0])
    if not stop_words(code) and code not in _detector().nb_classes:
        raise OptionError(f"Unknown language {name!r}. Give a two-letter code such as en, de or zh.")
    return code


@cache
def _detector() -> Any:
    from py3langid.langid import MODEL_FILE, LanguageIdentifier

    return LanguageIdentifier.from_model_file(MODEL_FILE, norm_probs=True)
