"""Which layer names are the designer's own, and which Photoshop made up."""

import re
from pathlib import PurePosixPath

from psd_tools.constants import Tag

from everysize.masters.psd.layers import Layer
from everysize.masters.psd.smart_objects import file_name

# What Photoshop calls a new layer, shape, group, fill or smart object, in its languages.
_KINDS = (
    "layer|group|shape|(rounded )?rectangle|ellipse|polygon|triangle|line|frame(?= \\d)|artboard"
    "|untitled|(colou?r|gradient|pattern) fill|(vector )?smart object"
    "|ebene|gruppe|form|(abgerundetes )?rechteck|linie|dreieck|(farb|verlaufs|muster)füllung"
    "|(vektor-?)?smart-?objekt"
    "|calque|groupe|forme|rectangle arrondi|polygone|ligne|fond(?= \\d)|fond en dégradé"
    "|objet dynamique( vectoriel)?"
    "|capa|grupo|forma|rectángulo( redondeado)?|elipse|polígono|línea|triángulo"
    "|relleno de (color|degradado|motivo)|objeto inteligente( vectorial| de vetor| vetorial)?"
    "|camada|agrupar|retângulo( arredondado)?|linha|preenchimento de (cor|degradê|gradiente)"
    "|livello|gruppo|rettangolo( arrotondato)?|ellisse|poligono|linea"
    "|riempimento (colore|sfumatura)"
    "|oggetto (vettoriale )?avanzato( vettoriale)?"
    "|laag|groep|vorm|(afgeronde )?rechthoek|ovaal|lijn|lager|lag|grupp|taso|ryhmä"
    "|warstwa|grupa|kształt|prostokąt( zaokrąglony)?|elipsa|vrstva|skupina|tvar|obdélník"
    "|réteg|csoport|katman|grup|şekil|(yuvarlatılmış )?dikdörtgen|elips"
    "|слой|группа|фигура|прямоугольник(, скругл\\. углы)?|эллипс|многоугольник|линия"
    "|заливка цветом|градиентная заливка|(векторный )?смарт-объект|шар|група|фігура|прямокутник"
    "|图层|圖層|组|群組|形状|形狀|(圆角|圓角)?矩形|椭圆|橢圓|多边形|三角形|直线|(颜色|渐变|图案)填充"
    "|(矢量)?智能对象|(向量圖)?智慧型物件"
    "|レイヤー|グループ|シェイプ|(角丸)?長方形|楕円形|多角形|べた塗り|(ベクトル)?スマートオブジェクト"
    "|레이어|그룹|모양|(모서리가 둥근 )?(직)?사각형|타원|다각형|색상 칠|(벡터 )?고급 개체"
)
_COPY = (
    "copy|kopie|copie|copia|cópia|kopia|kopi|kopio|kopya|másolat|копия|копія|拷贝|副本|拷貝|のコピー"
    "|복사(본)?|사본"
)
_COPY_ENDING = re.compile(rf"(( ?[(-] ?| |(?![a-z]))({_COPY})( ?\d+)?\)?)+$", re.IGNORECASE)
_MADE_UP = re.compile(rf"({_KINDS})?[\d\s_()-]*", re.IGNORECASE)
_PICTURE_SUFFIX = re.compile(r"\.(png|jpe?g|ps[db]|svg|ai|pdf|eps|tiff?|webp|gif)$", re.IGNORECASE)
# Until a layer is renamed, Photoshop notes what it named it after. That holds in any language.
_NUMBERED_ORIGINS = b"layr", b"lset", b"shap", b"cont"  # a layer, a group, a shape and a fill
_LONGEST_NAME = 255  # characters, as in Photoshop
_NAMED_LETTERS = 20  # of a text, which are enough to tell that its layer is named after it


def name_of(layer: Layer) -> str:
    """Empty unless the designer chose it."""
    if layer.source is None:
        return ""
    name = _chosen(layer.source.name)
    origin = layer.source.tagged_blocks.get_data(Tag.LAYER_NAME_SOURCE_SETTING)
    if origin in _NUMBERED_ORIGINS and re.search(r"\d", name):
        name = ""
    if layer.is_text and _letters(layer.source.text).startswith(_letters(name)[:_NAMED_LETTERS]):
        return ""
    return name or _chosen(PurePosixPath(file_name(layer.source)).stem)


def _chosen(name: str) -> str:
    name = " ".join(name[:_LONGEST_NAME].replace("\0", "").split())
    name = _PICTURE_SUFFIX.sub("", _COPY_ENDING.sub("", name))
    return "" if _MADE_UP.fullmatch(name) else name


def _letters(text: str) -> str:
    return "".join(filter(str.isalnum, text.casefold()))
