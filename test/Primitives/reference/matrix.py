"""References for Matrix.mlir."""

from sources import LazyModule, case, from_mindspore, ms, np, ops

arrays = LazyModule("mindspore.ops.operations.array_ops")


def integers(value):
    return ms.Tensor(value, ms.int32)


from_mindspore(lambda x: ops.Diag()(x), row="diag")

from_mindspore(lambda *xs: arrays.MatrixBandPart()(*xs), row="band_part")
case("band_part", None, -1, 0)
case("band_part", np.nan, 1, 2)


@from_mindspore
def matrix_diag_part(x, padding):
    return (
        arrays.MatrixDiagPartV3()(x, integers(0), padding),
        arrays.MatrixDiagPartV3()(x, integers([-2, 3]), padding),
        arrays.MatrixDiagPartV3("LEFT_RIGHT")(x, integers([1, 3]), padding),
    )


@from_mindspore
def matrix_set_diag(x, one, band):
    return (
        arrays.MatrixSetDiagV3()(x, one, integers(-2)),
        arrays.MatrixSetDiagV3("RIGHT_RIGHT")(x, band, integers([-3, 1])),
    )


@from_mindspore
def matrix_diag(d, padding):
    free = integers(-1)
    return (
        arrays.MatrixDiagV3()(d, integers(1), free, free, integers(0)),
        arrays.MatrixDiagV3("LEFT_RIGHT")(d, integers([-2, -1]), free, integers(5), padding),
    )
