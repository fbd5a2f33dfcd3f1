//===- RandomOps.td - Random primitives --------------------*- tablegen -*-===//

#ifndef VMAP_IR_RANDOMOPS_TD
#define VMAP_IR_RANDOMOPS_TD

include "VmapDialect/IR/Primitive.td"

// A pure function of its first operand, the key, and its others.
class Vmap_RandomPrimitive<string mnemonic, dag rest, list<Trait> traits = []>
    : Vmap_Primitive<mnemonic, traits> {
  let arguments = !con((ins RankedTensorOf<[I32]>:$key), rest,
                       (ins Vmap_Int<"0">:$batch_rank));
}

def Vmap_DeriveKeyOp
    : Vmap_RandomPrimitive<"derive_key", (ins Vmap_IndexTensor:$data)> {
  let summary = "Makes a new random key from a key and an integer";
  let description = [{
    A key is a `tensor<2xi32>`, and any two numbers will do for the first one.
    Every random op is a pure function of its key, so give each use its own. In
    a map, a shared key gives every example the same numbers. This gives each
    its own, whatever the batch size, chunking or target:

    ```mlir
    %index = vmap.axis_index
    %data = tensor.from_elements %index : tensor<index>
    %own = vmap.derive_key %key, %data
        : (tensor<2xi32>, tensor<index>) -> tensor<2xi32>
    ```

    The result has one key for each element of `data`, on a new last axis.

    The generator is Threefry-2x32 with 20 rounds, and the new key is its output
    for the 64-bit counter `data`. For `0 <= data < 2^32` that is the key of
    `jax.random.fold_in`.
  }];
  let results = (outs RankedTensorOf<[I32]>:$result);
}

class Vmap_RandomFloatPrimitive<string mnemonic>
    : Vmap_RandomPrimitive<mnemonic, (ins
        DenseI64ArrayAttr:$shape,
        OptionalAttr<TypeAttrOf<Vmap_Float>>:$dtype)> {
  let results = (outs Vmap_FloatTensor:$result);
  let inferShapesBody = "return inferFloats(infer, op);";
}

def Vmap_RandomUniformOp : Vmap_RandomFloatPrimitive<"random_uniform"> {
  let summary = "Draws floats evenly from [0, 1)";
  let description = [{
    The numbers are multiples of the machine epsilon of `dtype`, which is `f32`
    by default. In `f32` and `f64` they are those of `jax.random.uniform`.

    ```mlir
    %u = vmap.random_uniform %key {shape = array<i64: 2, 3>}
        : (tensor<2xi32>) -> tensor<2x3xf32>
    ```
  }];
}

def Vmap_RandomNormalOp : Vmap_RandomFloatPrimitive<"random_normal"> {
  let summary = "Draws from the standard normal distribution";
  let description = [{
    Uses the Box-Muller transform. `dtype` is `f32` by default.
  }];
}

def Vmap_RandomLaplaceOp : Vmap_RandomFloatPrimitive<"random_laplace"> {
  let summary = "Draws from the standard Laplace distribution";
  let description = [{
    The density is `exp(-abs(x)) / 2`. `dtype` is `f32` by default. In `f32` and
    `f64` the numbers are those of `jax.random.laplace`, up to rounding.
  }];
}

def Vmap_RandomGammaOp : Vmap_RandomPrimitive<"random_gamma", (ins
    Vmap_FloatTensor:$alpha,
    DenseI64ArrayAttr:$shape)> {
  let summary = "Draws from gamma distributions of scale 1";
  let description = [{
    The result has the axes of `shape` and then those of `alpha`, which is the
    distribution's shape parameter and its mean. An `alpha` of 0 or infinity
    gives itself, and one that is negative or NaN gives NaN.
  }];
  let results = (outs Vmap_FloatTensor:$result);
}

def Vmap_RandomIntOp : Vmap_RandomPrimitive<"random_int", (ins
    Vmap_IntegerTensor:$low,
    Vmap_IntegerTensor:$high,
    DenseI64ArrayAttr:$shape), [AllElementTypesMatch<["low", "high"]>]> {
  let summary = "Draws integers evenly from [low, high)";
  let description = [{
    The bounds broadcast to `shape`. Where `high <= low` the result is `low`.
  }];
  let results = (outs Vmap_IntegerTensor:$result);
}

def Vmap_RandomBernoulliOp : Vmap_RandomPrimitive<"random_bernoulli", (ins
    Vmap_Tensor:$like,
    Vmap_FloatTensor:$probability)> {
  let summary = "Draws ones with a given probability, and otherwise zeros";
  let description = [{
    The result has the type and shape of `like`, to which `probability`
    broadcasts. An element is 1 where `vmap.random_uniform`, in `f32` or in the
    `f64` of the probability, is below it; so NaN gives 0.
  }];
  let results = (outs Vmap_Tensor:$result);
}

def Vmap_RandomPoissonOp : Vmap_RandomPrimitive<"random_poisson", (ins
    Vmap_NumberTensor:$rate,
    DenseI64ArrayAttr:$shape,
    OptionalAttr<TypeAttrOf<AnyTypeOf<[Vmap_Float, Vmap_Integer]>>>:$dtype)> {
  let summary = "Draws from Poisson distributions";
  let description = [{
    The result has the axes of `shape` and then those of `rate`. A rate that is
    negative or NaN gives 0, and one above 2^53 gives itself. `dtype` is `i64`
    by default; an integer type saturates.
  }];
  let results = (outs Vmap_NumberTensor:$result);
}

def Vmap_RandomCategoricalOp : Vmap_RandomPrimitive<"random_categorical", (ins
    Vmap_FloatTensor:$logits,
    Vmap_IntAttr:$num_samples,
    OptionalAttr<TypeAttrOf<Vmap_Integer>>:$dtype)> {
  let summary = "Draws classes with the probabilities `softmax(logits)`";
  let description = [{
    The last axis of `logits` runs over the classes, and that of the result over
    `num_samples` independent draws. NaN counts as minus infinity. If the
    largest logit is infinite, the classes that have it are equally likely.
    `dtype` is `i64` by default.
  }];
  let results = (outs Vmap_IntegerTensor:$result);
}

def Vmap_RandomShuffleOp
    : Vmap_RandomPrimitive<"random_shuffle", (ins Vmap_Tensor:$input)> {
  let summary = "Puts the slices along the first axis in a random order";
  let description = [{
    All orders are equally likely. The order depends only on the key and the
    extent, so one key shuffles data and labels alike.
  }];
  let results = (outs Vmap_Tensor:$result);
}

def Vmap_RandomChoiceWithMaskOp
    : Vmap_RandomPrimitive<"random_choice_with_mask", (ins
    Vmap_BoolTensor:$mask,
    Vmap_Int<"256">:$count)> {
  let summary = "Draws positions at which a mask is true, none of them twice";
  let description = [{
    Each of the `count` rows of `positions` holds the indices of one true
    element. All choices and orders are equally likely. If there are too few,
    the last rows are 0, and `valid` is false for them.
  }];
  let results = (outs RankedTensorOf<[I32]>:$positions, Vmap_BoolTensor:$valid);
}

def Vmap_DropoutOp : Vmap_RandomPrimitive<"dropout", (ins
    Vmap_FloatTensor:$input,
    Vmap_Real<"0.5">:$keep_prob,
    Vmap_Int<"0">:$spatial_rank)> {
  let summary = "Zeroes random elements or channels, and scales the others";
  let description = [{
    `mask` is true with probability `keep_prob`, by default 0.5. The result is
    `input / keep_prob` there and 0 elsewhere. One draw decides for all of the
    last `spatial_rank` axes: 2 drops the channels of NCHW images, and 3 those
    of NCDHW volumes.

    ```mlir
    %y, %mask = vmap.dropout %key, %x {keep_prob = 0.9}
        : (tensor<2xi32>, tensor<8xf32>) -> (tensor<8xf32>, tensor<8xi1>)
    ```
  }];
  let results = (outs Vmap_FloatTensor:$result, Vmap_BoolTensor:$mask);
}

def Vmap_UniformCandidateSamplerOp
    : Vmap_RandomPrimitive<"uniform_candidate_sampler", (ins
    Vmap_IntegerTensor:$true_classes,
    Vmap_IntAttr:$num_sampled,
    Vmap_IntAttr:$range_max,
    Vmap_Flag<"false">:$unique,
    Vmap_Flag<"false">:$remove_accidental_hits)> {
  let summary = "Draws candidate classes evenly, for a sampled loss";
  let description = [{
    Draws `num_sampled` classes from `[0, range_max)`. With `unique`, a class
    that was drawn before is drawn again. With `remove_accidental_hits` as well,
    so is one of `true_classes`, unless that would leave too few. A true class
    that is out of range has no effect.

    The expected counts have the shapes of `true_classes` and of the candidates.
    All are `num_sampled / range_max` or, if some of `n` draws were rejected,
    `1 - (1 - 1 / range_max)^n`.
  }];
  let results = (outs
    Vmap_IntegerTensor:$candidates,
    RankedTensorOf<[F32]>:$true_expected_count,
    RankedTensorOf<[F32]>:$sampled_expected_count
  );
}

#endif // VMAP_IR_RANDOMOPS_TD
