from sources import F, LazyModule, case, from_mindspore, from_torch, np, ops, torch

generated = LazyModule("mindspore.ops.auto_generate")
grads = LazyModule("mindspore.ops.operations._grad_ops")

# Far enough out that a careless exp overflows.
LARGE = [-1000, -90, -20, 20, 90, 1000]

from_mindspore(lambda x: ops.ReLU()(x), row="relu")
from_mindspore(lambda x: ops.ReLU()(x), row="relu_integers")
from_mindspore(lambda dy, x: generated.ReluGrad()(dy, x), row="relu_grad")
from_mindspore(lambda x: ops.ReLU6()(x), row="relu6")
from_mindspore(lambda dy, x: generated.ReLU6Grad()(dy, x), row="relu6_grad")
case("relu", [-0.0, np.inf, -np.inf, 1e-30, -2, 2])
case("relu_grad", [np.inf, 1, 1, 1, 1, 1], [-1, 0, -0.0, 2, np.inf, -np.inf])
case("relu6_grad", None, [-1, 0, 3, 6, 7, np.inf])

# MindSpore's Elu takes no alpha but 1.
from_torch(lambda x: F.elu(x, 0.75), row="elu")
from_mindspore(lambda x: ops.CeLU(1.5)(x), row="celu")
from_mindspore(lambda x: ops.SeLU()(x), row="selu")
case("elu", [-np.inf, -1e-3, 0, 1000, np.inf, np.nan])


def gelu_gradient(approximation):
    return lambda dy, x: torch.ops.aten.gelu_backward(dy, x, approximate=approximation)


from_mindspore(lambda x: ops.GeLU()(x), row="gelu")
from_torch(gelu_gradient("tanh"), row="gelu_grad")
from_mindspore(lambda x: ops.FastGeLU()(x), row="fast_gelu")
from_mindspore(lambda dy, x: generated.FastGeLUGrad()(dy, x), row="fast_gelu_grad")
from_torch(lambda x: F.gelu(x), row="exact_gelu")
from_torch(gelu_gradient("none"), row="exact_gelu_grad")

from_mindspore(lambda x: ops.Sigmoid()(x), row="sigmoid")
from_mindspore(lambda x: ops.Tanh()(x), row="tanh")
from_mindspore(lambda y, dy: generated.TanhGrad()(y, dy), row="tanh_grad")
from_mindspore(lambda x: ops.Softplus()(x), row="softplus")
from_mindspore(lambda dy, x: grads.SoftplusGrad()(dy, x), row="softplus_grad")
from_mindspore(lambda x: ops.Softsign()(x), row="softsign")
from_mindspore(lambda x: ops.Mish()(x), row="mish")
for row in ["gelu", "fast_gelu", "exact_gelu", "sigmoid", "tanh", "softplus"]:
    case(row, LARGE)
for row in ["gelu_grad", "exact_gelu_grad", "softplus_grad"]:
    case(row, None, LARGE)


# MindSpore's kernels for these two give NaN far out.
@from_torch
def far_out(dy, x):
    x.requires_grad_()
    return F.mish(x), torch.autograd.grad(x * torch.sigmoid(1.702 * x), x, dy)[0]


case("far_out", None, LARGE)

from_mindspore(lambda x: ops.HSigmoid()(x), row="hard_sigmoid")
from_mindspore(lambda x: ops.HSwish()(x), row="hard_swish")
from_mindspore(lambda dy, x: generated.HSwishGrad()(dy, x), row="hard_swish_grad")
from_mindspore(lambda x: ops.HShrink()(x), row="hard_shrink")
from_mindspore(lambda x: ops.SoftShrink(0.25)(x), row="soft_shrink")


@from_mindspore
def shrink_grad(dy, x):
    hard, soft = generated.HShrinkGrad()(dy, x), generated.SoftShrinkGrad()(dy, x)
    np.testing.assert_array_equal(hard.asnumpy(), soft.asnumpy())
    return hard


case("hard_sigmoid", [-4, -3, 0, 1, 3, 4])
case("hard_swish", [-4, -3, 0, 1, 3, 4])
case("hard_swish_grad", None, [-4, -3, 0, 1, 3, 4])
case("hard_shrink", [-1, -0.5, 0, 0.25, 0.5, 1])
case("shrink_grad", None, [-1, -0.5, 0, 0.25, 0.5, 1])

from_mindspore(lambda x: ops.Softmax()(x), row="softmax")
from_mindspore(lambda x: ops.LogSoftmax(1)(x), row="log_softmax")
from_mindspore(lambda y, dy: generated.LogSoftmaxGrad(-2)(y, dy), row="log_softmax_grad")
case("softmax", [[1000, 1004, 996], [-np.inf, 0, 1]])
case("log_softmax", [[1000], [1004], [996]])
