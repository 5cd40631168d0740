"""What a table's headings mean, in English, Portuguese, Spanish and Chinese.

All of them hold for every visitor, since a file must read the same for whoever opens its link.
The patterns are written as `folded` gives a heading: in lower case, with no accents.
"""

import re
import unicodedata

import regex


def _any_of(*patterns: str) -> regex.Pattern[str]:
    return regex.compile("|".join(patterns))


WORD = _any_of(
    r"(word|token|term|type|text|form|lemma)s?",
    r"(palavra|palabra|vocabulo|vocablo|termo|termino|tipo|texto|forma|lema)s?",
    r"[单生]?词|词[语汇元条形]|[单汉]?字|字词|文本|單?詞|詞[語彙]",
)
FREQUENCY = _any_of(
    r"count|frequency",
    r"contagem|conteo|recuento|cuenta|fre[qc]uencia",
    r"计数|次数|频[率数次]|[词字]频|計數|次數|頻[率數次]|[詞字]頻",
)
COUNT = _any_of(
    r"((word|token|raw|total)[ -]?)?(counts?|freq\.?|frequency|occurrences|n|times)",
    r"((numero|n\.?[o°º]?\.?)[ -]de[ -])?(ocorrencias|ocurrencias|apariciones|vezes|veces)",
    rf"(出现|出現)?({FREQUENCY.pattern})s?([ -](absoluta|total|de[ -]palabras|de[ -]palavras))?",
    r"contagens|frec\.?|quantidade|qtde?\.?|cantidad|数量|數量",
)
TOTAL = _any_of(r"(grand )?total|sum|total (geral|general)|s[ou]ma|[合总總共][计計]|[总總][数數和]")

IDS = _any_of(
    r"(.*[ -])?(ids?|idx|index)|(row|line|sentence|token|word|text|doc)[ -]?(id|no|number)",
    r"(.*[ -])?(indice|identificador)|(id|numero)[ -]d\w+[ -](la[ -])?(linha|linea|fila|frase)",
    r".*(编号|序号|索引|行号)",
)
RANKS = _any_of(
    r"(.*[ -])?(rank|ranking|rang|position)|#",
    r"(.*[ -])?(posicao|posicion|posto|puesto|rango|ordem|orden)",
    r".*(排名|排序|名次|位次)",
)
LABELS = _any_of(
    r"(.*[ -])?(labels?|class|category|target|sentiment|polarity|rating|stars)",
    r"(.*[ -])?(rotulos?|etiquetas?|class?e|categoria|sentimi?ento|polaridade?)",
    r"(.*[ -])?(avaliacao|valoracion|calificacion|estrel?las)",
    r".*(标签|类别|分类|情感|评分|星级)",
)

REMARK = _any_of(
    r"(.* )?(not[ae]s?|comments?|remarks?|context|description|status|translator|url)",
    r"(.* )?(comentarios?|observa\w+|contexto|descricao|descripcion|estado|traduc?tora?)",
    r"(notas?|comentarios?) del? .*|(notas?|comentarios?) d[oa] .*",
    r"(.* )?(commentaires?|kommentare?|remarques?|(an|be)merkung(en)?)",
    r"(译者)?(备注|注释|注|说明|评论)|上下文|描述|状态|译者",
)
# Over passages, but with no language's name.
ROLE = _any_of(
    r"(src|tgt|trg|ref|source|target|original|translation|reference|sentence|text"
    r"|origem|origen|fonte|fuente|alvo|destino|traducao|traduccion|referencia"
    r"|frase|sentenca|oracion|texto)([ -]?(text|sentence|\d|[ab]))?",
    r"(texto|frase)[ -](de[ -])?(original|origem|origen|fonte|fuente|alvo|destino|tradu[zc]id[oa])",
    r"(原文|译文|翻译|参考译文|源语言|目标语言|源文本|目标文本|句子|文本) ?[\dab]?",
)

# The fields of a record, in lower case. Where a record has two of one meaning, the first counts.
TEXT_FIELDS = ("text", "texto", "文本")
TRANSLATION_FIELDS = ("translation", "tradução", "traducao", "traducción", "traduccion", "翻译")


def means(meaning: regex.Pattern[str], heading: str) -> bool:
    """
    >>> means(COUNT, "FREQUÊNCIA"), means(COUNT, "词频"), means(WORD, "Frecuencia")
    (True, True, False)
    """
    return bool(meaning.fullmatch(folded(heading).rstrip(":：")))


def folded(name: str) -> str:
    """A name or a tag without what people type in different ways.

    >>> folded("Èdè Yorùbá"), folded("pt_BR")
    ('ede yoruba', 'pt-br')
    """
    bare = re.sub(r"[\u0300-\u036f]", "", unicodedata.normalize("NFD", name))
    return bare.casefold().replace("_", "-").strip()
