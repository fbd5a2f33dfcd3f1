from sources import F, LazyModule, case, from_mindspore, from_numpy, from_torch, np, ops, torch

generated = LazyModule("mindspore.ops.auto_generate")

from_mindspore(lambda a, b: ops.MatMul()(a, b), row="matmul")
from_mindspore(lambda a, b: ops.Ger()(a, b), row="outer")
from_mindspore(lambda a, b: ops.BatchMatMul(True, True)(a, b), row="batch_matmul")
from_mindspore(lambda a, b: generated.MatMulExt()(a, b), row="matmul_broadcast")
from_mindspore(lambda a, b: generated.MatMulExt()(a, b), row="vector_matrix")
from_numpy(np.matmul, row="dot")

from_mindspore(lambda x, w, b: ops.Dense()(x, w, b), row="dense")
from_torch(lambda x, w, b: F.linear(x, w, b), row="dense_vector_input")
from_mindspore(lambda x, w: ops.Dense()(x, w), row="dense_vector_weight")

from_mindspore(lambda x, b: ops.BiasAdd()(x, b), row="bias_add")
from_mindspore(lambda x, b: ops.BiasAdd("NHWC")(x, b), row="bias_add_nhwc")
from_mindspore(lambda dy: generated.BiasAddGrad()(dy), row="bias_add_grad")
from_mindspore(lambda dy: generated.BiasAddGrad("NHWC")(dy), row="bias_add_grad_nhwc")

from_mindspore(lambda x: ops.pdist(x), row="pdist")
from_torch(lambda x: [F.pdist(x, p) for p in (0, 1, 3, np.inf)], row="pdist_orders")
case("pdist_orders", [[1, 2], [1, 2], [1, -1]])

from_mindspore(lambda x, y: ops.Cdist()(x, y), row="cdist")


@from_mindspore
def cdist_grad(dd, x, y):
    return generated.CdistGrad()(dd, x, y, ops.Cdist()(x, y))


case("cdist_grad", None, 1, 1)


# MindSpore does not broadcast.
@from_torch
def cdist_orders(dd, x, y):
    x.requires_grad_()
    grads = [torch.autograd.grad(torch.cdist(x, y, p), x, dd)[0] for p in (0, 0.5, 1, 3, np.inf)]
    return torch.cdist(x, y, 3), *grads


case("cdist_orders", None, [[1, 2], [0, 2], [3, 0]], [[1, 2], [1, 0], [2, 3], [0, 0]])
