"""Optional content, which is how a PDF keeps a designer's layers."""

import pikepdf
from pikepdf import Object

from everysize.masters.pdf.resources import entry


class Layers:
    """Which of them show when the file is opened."""

    def __init__(self, pdf: pikepdf.Pdf) -> None:
        settings = entry(pdf.Root, "/OCProperties", "/D") or pikepdf.Dictionary()
        self._start_on = settings.get("/BaseState") != "/OFF"
        self._on = {layer.objgen for layer in _listed(settings.get("/ON"))}
        self._off = {layer.objgen for layer in _listed(settings.get("/OFF"))}

    def shows(self, condition: Object | None) -> bool:
        """`condition` is a layer, or a rule about several."""
        if condition is None:
            return True
        if condition.get("/Type") != "/OCMD":
            return self._is_on(condition)
        if "/VE" in condition:
            return self._holds(condition.VE)
        states = [self._is_on(layer) for layer in _listed(condition.get("/OCGs"))]
        if not states:
            return True
        rules = {
            "/AnyOn": any(states),
            "/AllOn": all(states),
            "/AnyOff": not all(states),
            "/AllOff": not any(states),
        }
        return rules[str(condition.get("/P", "/AnyOn"))]

    def _is_on(self, layer: Object) -> bool:
        if entry(layer, "/Usage", "/View", "/ViewState") == "/OFF":
            return False
        return layer.objgen not in self._off and (self._start_on or layer.objgen in self._on)

    def _holds(self, expression: Object) -> bool:
        if not isinstance(expression, pikepdf.Array):
            return self._is_on(expression)
        operator, *operands = expression
        states = [self._holds(operand) for operand in operands]
        return {"/And": all(states), "/Or": any(states), "/Not": not any(states)}[str(operator)]


def _listed(layers: Object | None) -> list[Object]:
    if isinstance(layers, pikepdf.Array):
        return [layer for layer in layers if layer is not None]
    return [] if layers is None else [layers]
