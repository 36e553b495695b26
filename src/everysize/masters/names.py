"""Which names of layers are a designer's own, and which a program made up."""

import re

LONGEST = 255  # characters, as in Photoshop

# What design programs call a new layer, shape, group, fill or smart object, in their languages.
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
_MADE_UP = re.compile(rf"({_KINDS})?[\d\s_.()-]*", re.IGNORECASE)
_PICTURE_SUFFIX = re.compile(r"\.(png|jpe?g|ps[db]|svg|ai|pdf|eps|tiff?|webp|gif)$", re.IGNORECASE)


def designers_name(name: str) -> str:
    """Without what a program adds to a copy or a placed file, and empty if it made the rest up."""
    name = " ".join(name[:LONGEST].replace("\0", "").split())
    name = _PICTURE_SUFFIX.sub("", _COPY_ENDING.sub("", name))
    # Illustrator shows an unnamed group as <Group>.
    return "" if _MADE_UP.fullmatch(name.strip("<>")) else name
