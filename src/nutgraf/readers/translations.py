"""The customary headings of articles in Spanish, Portuguese, French, German and Italian."""

_HEADINGS = {
    "Abstract": "resumen, resumo, résumé, riassunto, kurzfassung",
    "Introduction": "introducción, introdução, einleitung, introduzione",
    "Methods": """métodos, método, metodología, metodologia, material y métodos, materiales y métodos,
        material y método, pacientes y métodos, material e métodos, materiais e métodos, méthodes, méthode,
        matériel et méthodes, patients et méthodes, methoden, methodik, material und methoden, metodi,
        materiali e metodi""",
    "Results": "resultados, resultados y discusión, resultados e discussão, résultats, ergebnisse, risultati",
    "Discussion": "discusión, discussão, diskussion, discussione",
    "Conclusion": """conclusión, conclusiones, conclusão, conclusões, considerações finais, fazit,
        schlussfolgerung, schlussfolgerungen, conclusione, conclusioni""",
    "Case report": "caso clínico, relato de caso, cas clinique, fallbericht, caso clinico",
    "References": """referencias, referencias bibliográficas, bibliografía, referências,
        referências bibliográficas, références, bibliographie, literatur, literaturverzeichnis,
        bibliografia""",
    "Acknowledgements": "agradecimientos, agradecimentos, remerciements, danksagung, ringraziamenti",
    "Funding": "financiación, financiamiento, financiamento, financement, finanziamenti",
    "Competing interests": """conflicto de intereses, conflictos de intereses, conflicto de interés,
        conflictos de interés, conflito de interesses, conflits d'intérêts, conflit d'intérêts,
        interessenkonflikt, conflitto di interessi""",
    "Keywords": "palabras clave, palavras-chave, mots-clés, mots clés, schlüsselwörter, parole chiave",
}
_ENGLISH = {name.strip(): english for english, names in _HEADINGS.items() for name in names.split(",")}


def in_english(heading: str) -> str:
    """The English for a customary heading. Any other comes back as it is."""
    return _ENGLISH.get(heading.lower().replace("’", "'").strip("0123456789 .:"), heading)
