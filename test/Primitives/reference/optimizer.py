from sources import case, from_mindspore, from_tensorflow, from_torch, ms, np, ops, tf, torch


def step(primitive, states, *inputs):
    """Returns the states after `primitive`, which updates them in place."""
    parameters = [ms.Parameter(state.asnumpy().copy()) for state in states]
    results = primitive(*parameters, *inputs)
    # Waits for the update.
    (results[0] if isinstance(results, tuple) else results).asnumpy()
    return [parameter.asnumpy() for parameter in parameters]


def same_operands(row, name, num_states, **attributes):
    def compute(*xs):
        return step(getattr(ops, name)(**attributes), xs[:num_states], *xs[num_states:])

    from_mindspore(compute, row=row)


same_operands("gradient_descent", "ApplyGradientDescent", 1)
same_operands("proximal_gradient_descent", "ApplyProximalGradientDescent", 1)
same_operands("power_sign", "ApplyPowerSign", 2)
same_operands("adam", "Adam", 3)
same_operands("adam_nesterov", "Adam", 3, use_nesterov=True)
same_operands("adamax", "ApplyAdaMax", 3)
same_operands("adadelta", "ApplyAdadelta", 3)
same_operands("centered_rms_prop", "ApplyCenteredRMSProp", 4)
same_operands("proximal_adagrad", "ApplyProximalAdagrad", 2)


# MindSpore's kernel takes |grad_sum - l1 * step| where its manual has |grad_sum| - l1 * step.
@from_tensorflow
def adagrad_da(var, grad_sum, accum, grad, lr, l1, l2, step):
    states = [tf.Variable(state) for state in (var, grad_sum, accum)]
    tf.raw_ops.ResourceApplyAdagradDA(
        var=states[0].handle,
        gradient_accumulator=states[1].handle,
        gradient_squared_accumulator=states[2].handle,
        grad=grad,
        lr=lr,
        l1=l1,
        l2=l2,
        global_step=tf.cast(step, tf.int64),
    )
    return [state.numpy() for state in states]


# The kernel of ApplyFtrl loses the sign of a negative `linear`. The sparse one keeps it.
@from_mindspore
def ftrl(var, accum, linear, grad, *constants):
    rows = ms.Tensor(np.arange(len(var), dtype=np.int32))
    return sparse_ftrl(var, accum, linear, grad, rows, *constants)


# Some weights fall inside the L1 threshold.
NEAR_ZERO = [-1, -0.25, -0.125, 0.125, 0.25, 1]
case("proximal_gradient_descent", NEAR_ZERO, 0.5, 0.5, None, 0.125)
case("proximal_adagrad", NEAR_ZERO, 1, 0.5, 0.5, None, 0.125)
case("adagrad_da", None, NEAR_ZERO, None, 0.125, None, 0.125, None, 3)
case("ftrl", 0, 0, NEAR_ZERO, 0.125, None, 0.375, None, -0.5)
case("power_sign", None, None, None, None, None, None, [0, 1, -1, 0, 1, -1])


@from_mindspore
def amsgrad(*xs):
    states, rate, constants, grad = xs[:4], xs[4:7], xs[7:10], xs[10]
    first = step(ops.ApplyAdamWithAmsgrad(*map(float, constants)), states, *rate, grad)
    second = step(ops.ApplyAdamWithAmsgradV2(), states, *xs[4:])
    np.testing.assert_allclose(first, second, rtol=1e-5)
    return second


@from_mindspore
def rms_prop(var, mean_square, moment, lr, grad, *constants):
    return step(ops.ApplyRMSProp(), [var, mean_square, moment], lr, grad, *map(float, constants))


@from_mindspore
def adagrad(var, accum, lr, grad, epsilon):
    return step(ops.ApplyAdagradV2(float(epsilon)), [var, accum], lr, grad)


# The kernel of SparseApplyAdagradV2 adds epsilon under the root, against its own documentation and
# unlike the dense one.
@from_torch
def sparse_adagrad(var, accum, grad, indices, lr, epsilon):
    optimizer = torch.optim.Adagrad([var], lr=float(lr), eps=float(epsilon))
    optimizer.state[var]["sum"] = accum
    for index, row in zip(indices.tolist(), grad, strict=True):
        if 0 <= index < len(var):
            var.grad = torch.sparse_coo_tensor([[index]], row[None], var.shape)
            optimizer.step()
    return var, accum


case("sparse_adagrad", None, None, None, [3, 0, 1], None, 0)
case("sparse_adagrad", None, None, None, [2, 0, 2], None, None)
case("sparse_adagrad", None, None, None, [-1, 1, 4], None, None)


@from_mindspore
def sparse_adagrad_frozen(var, accum, grad, indices, lr, epsilon):
    rows = indices.asnumpy()
    primitive = ops.ApplyAdagradV2(float(epsilon), update_slots=False)
    states = [var.asnumpy(), accum.asnumpy()]
    updated = step(primitive, [ms.Tensor(state[rows]) for state in states], lr, grad)
    states[0][rows], states[1][rows] = updated
    return states


@from_mindspore
def sparse_ftrl(var, accum, linear, grad, indices, *constants):
    return step(ops.SparseApplyFtrl(*map(float, constants)), [var, accum, linear], grad, indices)
