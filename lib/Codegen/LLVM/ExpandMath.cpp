//===- ExpandMath.cpp - Arithmetic that LLVM lacks, or gets wrong ---------===//
//
//   math.exp %x : bf16  ->  round (math.exp (extend %x) : f32)
//   math.exp %x : f32   ->  func.call @vmap.exp.f32(%x)
//
// What is left is what processors have an instruction for, arith.remf, and the
// functions of f80 and f128.
//
//===----------------------------------------------------------------------===//

#include "Codegen/LLVM/Math/FloatCasts.h"
#include "Codegen/LLVM/Math/Functions.h"
#include "Codegen/Passes.h"
#include "Codegen/Target/CostModel.h"
#include "mlir/Dialect/GPU/IR/GPUDialect.h"
#include "llvm/ADT/TypeSwitch.h"

namespace mlir::vmap::codegen {
#define GEN_PASS_DEF_EXPANDMATHPASS
#include "Codegen/Passes.h.inc"
} // namespace mlir::vmap::codegen

using namespace mlir;
using namespace mlir::vmap;
using namespace mlir::vmap::codegen;
using Operands = ArrayRef<Scalar>;
/// The formula for an op, or null to leave it.
using Expansion = std::function<Scalars(Operands)>;

//===----------------------------------------------------------------------===//
// Narrow floats
//===----------------------------------------------------------------------===//

/// Runs `op` on f32, and rounds its results. That has over twice the precision,
/// so a sum, product, quotient or root is as if it were rounded once.
///
/// UPSTREAM(narrow-math-not-rounded): --math-extend-to-supported-types marks
/// its casts so that they cancel between one op and the next.
static Scalars computeInF32(Operation *op, Operands operands) {
  ImplicitLocOpBuilder &builder = operands[0].getBuilder();
  Type f32 = builder.getF32Type();
  SmallVector<Value> values = llvm::map_to_vector(operands, [&](Scalar x) {
    return (isNarrowFloat(x.getType()) ? convertFloat(x, f32) : x).getValue();
  });
  Operation *wide = builder.clone(*op);
  wide->setOperands(values);
  Scalars results;
  for (Value result : wide->getResults()) {
    Type type = getElementTypeOrSelf(result);
    result.setType(isNarrowFloat(type) ? f32 : type);
    Scalar x(builder, result);
    results.push_back(isNarrowFloat(type) ? convertFloat(x, type) : x);
  }
  return results;
}

/// UPSTREAM(narrow-isnormal): a narrow float is classified as the f32 that it
/// is extended to.
static Scalar isNormal(Scalar x) {
  ImplicitLocOpBuilder &builder = x.getBuilder();
  int exponent = Format(x.getType()).minExponent;
  if (isNarrowFloat(x.getType()))
    x = convertFloat(x, builder.getF32Type());
  auto type = cast<FloatType>(x.getType());
  APFloat power = scalbn(APFloat::getOne(type.getFloatSemantics()), exponent,
                         APFloat::rmNearestTiesToEven);
  Scalar least(builder, arith::ConstantFloatOp::create(builder, type, power));
  Scalar a = abs(x), isLargeEnough = a >= least;
  return isLargeEnough & (a < kInfinity);
}

static Expansion getNarrowExpansion(Operation *op) {
  Type type = getElementTypeOrSelf(op->getResult(0));
  if (auto cast = dyn_cast<arith::TruncFOp>(op)) {
    arith::RoundingMode mode =
        cast.getRoundingmode().value_or(arith::RoundingMode::to_nearest_even);
    return
        [=](Operands x) -> Scalars { return {convertFloat(x[0], type, mode)}; };
  }
  if (isa<math::IsNormalOp>(op))
    return [](Operands x) -> Scalars { return {isNormal(x[0])}; };
  if (isa<arith::ConstantOp, arith::BitcastOp, arith::SelectOp>(op) ||
      (!isNarrowFloat(type) && !isNarrowFloat(op->getOperand(0).getType())))
    return nullptr;
  return [=](Operands x) -> Scalars {
    if (isa<arith::ExtFOp>(op))
      return {convertFloat(x[0], type)};
    if (isa<arith::SIToFPOp, arith::UIToFPOp>(op))
      return {convertInteger(x[0], isa<arith::SIToFPOp>(op), type)};
    if (isa<math::FmaOp>(op))
      return {buildNarrowFma(x[0], x[1], x[2])};
    return computeInF32(op, x);
  };
}

//===----------------------------------------------------------------------===//
// Integers
//===----------------------------------------------------------------------===//

/// Squares and multiplies. Only 1 and -1 have negative powers other than 0.
///
/// UPSTREAM(ipowi-of-index): --convert-math-to-funcs has no power of `index`.
static Scalar buildIntegerPower(Scalar base, Scalar exponent) {
  ImplicitLocOpBuilder &builder = base.getBuilder();
  if (base.getType().isInteger(1))
    return base | ~exponent;
  Scalar isNegative = exponent < 0, one = constantLike(base, 1);
  Scalar vanishes = isNegative & (abs(base) != 1);
  SmallVector<Value> start = {one.getValue(), base.getValue()};
  start.push_back(select(isNegative, exponent & 1, exponent).getValue());
  auto loop = scf::WhileOp::create(
      builder, ValueRange(start).getTypes(), start,
      [&](OpBuilder &, Location, ValueRange state) {
        scf::ConditionOp::create(
            builder, (Scalar(builder, state[2]) != 0).getValue(), state);
      },
      [&](OpBuilder &, Location, ValueRange state) {
        Scalar product(builder, state[0]), power(builder, state[1]);
        Scalar rest(builder, state[2]), isOdd = (rest & 1) != 0;
        scf::YieldOp::create(
            builder,
            ValueRange{select(isOdd, product * power, product).getValue(),
                       (power * power).getValue(), (rest >> 1).getValue()});
      });
  return select(vanishes, 0, Scalar(builder, loop.getResult(0)));
}

/// Divides, and takes a `step` of 1 or -1 if the exact quotient lies that way.
///
/// UPSTREAM(wide-floordivsi): its expansion has a -1 of only 64 bits.
static Scalar divideAndStep(Scalar a, Scalar b, int step) {
  // The one i1 that is defined to divide is 0.
  if (a.getType().isInteger(1))
    return a;
  Scalar quotient = a / b, isInexact = quotient * b != a;
  Scalar signs = a ^ b, liesThatWay = step < 0 ? signs < 0 : signs >= 0;
  return select(isInexact & liesThatWay, quotient + step, quotient);
}

static Scalar divideUnsignedUp(Scalar a, Scalar b) {
  Scalar quotient = Scalar::apply<arith::DivUIOp>(a, b);
  Scalar isInexact = quotient * b != a;
  return select(isInexact, quotient + 1, quotient);
}

//===----------------------------------------------------------------------===//
// Functions
//===----------------------------------------------------------------------===//

/// Returns the exponent of a power, or NaN unless it is a constant.
static double getExponent(Operation *op) {
  APInt integer;
  APFloat real(0.0);
  if (matchPattern(op->getOperand(1), m_ConstantInt(&integer)))
    return integer.signedRoundToDouble();
  return matchPattern(op->getOperand(1), m_ConstantFloat(&real))
             ? real.convertToDouble()
             : kNaN;
}

static Scalars callSinCos(Scalar x) {
  return FormulaBuilder::of(x).call(
      "sincos", x, [](Operands angle) { return buildSinCos(angle[0]); });
}

/// Expands an op to a call of the function `name`, with `formula` as body.
template <typename... Arguments>
static Expansion callOf(StringRef name, Scalar (*formula)(Arguments...)) {
  return [=](Operands operands) {
    return FormulaBuilder::of(operands[0])
        .call(name, operands, [&](Operands x) -> Scalars {
          if constexpr (sizeof...(Arguments) == 1)
            return {formula(x[0])};
          else
            return {formula(x[0], x[1])};
        });
  };
}

static Scalar buildAtan(Scalar x) { return buildAtan2(x, constantLike(x, 1)); }

static Scalar buildTan(Scalar x) {
  Scalars both = callSinCos(x);
  return both[0] / both[1];
}

static Expansion getPowerExpansion(Operation *op) {
  double exponent = getExponent(op);
  if (exponent == 2 || exponent == 3)
    return [=](Operands x) -> Scalars {
      return {exponent == 2 ? x[0] * x[0] : x[0] * x[0] * x[0]};
    };
  if (std::abs(exponent) == 0.5 || std::abs(exponent) == 1.5)
    return [=](Operands x) -> Scalars {
      // Unlike a root, a power ignores the sign of zero and of infinity.
      Scalar base = select(x[0] == -kInfinity, kInfinity, x[0]);
      Scalar root = abs(sqrt(base));
      if (exponent > 0)
        return {exponent < 1 ? root : root * abs(base)};
      return {exponent > -1 ? 1 / root : 1 / root / abs(base)};
    };

  // With this many digits in the exponent, 1 is the only whole power in f32.
  double whole = std::clamp(std::floor(exponent), 0.0, 2.0);
  if (getElementTypeOrSelf(op->getResult(0)).isF32() &&
      std::abs(exponent - whole) <= kMaxRootExponent &&
      std::fmod(exponent, 0x1p-7) != 0)
    return [=](Operands x) -> Scalars {
      Scalar root = callOf("root", buildRoot)(
          {x[0], constantLike(x[0], exponent - whole)})[0];
      if (whole == 0)
        return {root};
      return {root * (whole == 1 ? abs(x[0]) : x[0] * x[0])};
    };
  return callOf("pow", buildPow);
}

/// For f32 and f64.
static Expansion getFunctionExpansion(Operation *op) {
  using namespace math;
  StringRef name = op->getName().stripDialect();
  return llvm::TypeSwitch<Operation *, Expansion>(op)
      .Case([&](AcosOp) { return callOf(name, buildAcos); })
      .Case([&](AcoshOp) { return callOf(name, buildAcosh); })
      .Case([&](AsinOp) { return callOf(name, buildAsin); })
      .Case([&](AsinhOp) { return callOf(name, buildAsinh); })
      .Case([&](AtanOp) { return callOf(name, buildAtan); })
      .Case([&](Atan2Op) { return callOf(name, buildAtan2); })
      .Case([&](AtanhOp) { return callOf(name, buildAtanh); })
      .Case([&](CbrtOp) { return callOf(name, buildCbrt); })
      .Case([&](CoshOp) { return callOf(name, buildCosh); })
      .Case([&](ErfOp) { return callOf(name, buildErf); })
      .Case([&](ErfcOp) { return callOf(name, buildErfc); })
      .Case([&](ExpOp) { return callOf(name, buildExp); })
      .Case([&](Exp2Op) { return callOf(name, buildExp2); })
      .Case([&](ExpM1Op) { return callOf(name, buildExpM1); })
      .Case([&](LogOp) { return callOf(name, buildLog); })
      .Case([&](Log10Op) { return callOf(name, buildLog10); })
      .Case([&](Log1pOp) { return callOf(name, buildLog1p); })
      .Case([&](Log2Op) { return callOf(name, buildLog2); })
      .Case([&](SinhOp) { return callOf(name, buildSinh); })
      .Case([&](TanOp) { return callOf(name, buildTan); })
      .Case([&](TanhOp) { return callOf(name, buildTanh); })
      .Case<PowFOp, FPowIOp>(getPowerExpansion)
      .Case<SinOp, CosOp, SincosOp>([&](Operation *) {
        return [=](Operands x) {
          Scalars both = callSinCos(x[0]);
          return isa<SincosOp>(op) ? both : Scalars{both[isa<CosOp>(op)]};
        };
      })
      .Default([](Operation *) { return nullptr; });
}

/// UPSTREAM(wide-maximumf): LLVM aborts on these two for f80 and f128.
static Scalar buildExtremum(Scalar a, Scalar b, bool isMaximum) {
  Scalar isGreater = a > b, isPositive = toBits(a) >= 0;
  isGreater = select(a == b, isPositive, isGreater);
  Scalar chosen = isMaximum ? select(isGreater, a, b) : select(isGreater, b, a);
  Scalar isUnordered = isNaN(a);
  isUnordered = isUnordered | isNaN(b);
  return select(isUnordered, kNaN, chosen);
}

/// The instruction of x86 gives its second operand for a NaN and for two zeros,
/// so the two orders together have the answer. LLVM takes three blends instead.
static Expansion getX86Expansion(Operation *op) {
  if (!isa<arith::MaximumFOp, arith::MinimumFOp>(op) ||
      !isa<Float32Type, Float64Type>(getElementTypeOrSelf(op->getResult(0))) ||
      llvm::any_of(op->getOperands(), [](Value operand) {
        return matchPattern(operand, m_Constant());
      }))
    return nullptr;
  return [=](Operands x) -> Scalars {
    auto choose = [&](Scalar a, Scalar b) {
      return toBits(select(isa<arith::MaximumFOp>(op) ? a > b : a < b, a, b));
    };
    Scalar one = choose(x[0], x[1]), other = choose(x[1], x[0]);
    if (isa<arith::MinimumFOp>(op))
      return {fromBits(one | other, x[0].getType())};
    ImplicitLocOpBuilder &builder = x[0].getBuilder();
    Value isUnordered = arith::CmpFOp::create(
        builder, arith::CmpFPredicate::UNO, x[0].getValue(), x[1].getValue());
    Scalar ones(builder,
                arith::ExtSIOp::create(builder, one.getType(), isUnordered));
    return {fromBits((one & other) | ones, x[0].getType())};
  };
}

static Expansion getWideExpansion(Operation *op) {
  if (isa<arith::FloorDivSIOp, arith::CeilDivSIOp>(op))
    return [=](Operands x) -> Scalars {
      return {divideAndStep(x[0], x[1], isa<arith::CeilDivSIOp>(op) ? 1 : -1)};
    };
  if (isa<arith::CeilDivUIOp>(op))
    return [](Operands x) -> Scalars { return {divideUnsignedUp(x[0], x[1])}; };
  if (isa<math::IPowIOp>(op))
    return callOf("ipowi", buildIntegerPower);
  if (isa<math::RsqrtOp>(op))
    return [](Operands x) -> Scalars { return {1 / sqrt(x[0])}; };
  if (isa<math::IsNaNOp>(op))
    return [](Operands x) -> Scalars { return {isNaN(x[0])}; };
  if (isa<math::IsInfOp>(op))
    return [](Operands x) -> Scalars { return {abs(x[0]) == kInfinity}; };
  if (isa<math::IsFiniteOp>(op))
    return [](Operands x) -> Scalars { return {abs(x[0]) < kInfinity}; };
  if (isa<Float32Type, Float64Type>(getElementTypeOrSelf(op->getResult(0))))
    return getFunctionExpansion(op);

  if (!isa<Float80Type, Float128Type>(getElementTypeOrSelf(op->getResult(0))))
    return nullptr;

  // The C library has the rest for f80 and f128.
  if (isa<arith::MaximumFOp, arith::MinimumFOp>(op))
    return [=](Operands x) -> Scalars {
      return {buildExtremum(x[0], x[1], isa<arith::MaximumFOp>(op))};
    };
  if (isa<math::SincosOp>(op))
    return [](Operands x) -> Scalars {
      return {x[0].apply<math::SinOp>(), x[0].apply<math::CosOp>()};
    };
  if (isa<math::FPowIOp>(op))
    return [](Operands x) -> Scalars {
      Scalar exponent = x[1].to(x[0].getType());
      return {pow(x[0], x[1].getType().isInteger(1) ? -exponent : exponent)};
    };
  return nullptr;
}

/// Passes the bits of a scalar bf16 through empty assembly, which reads all.
///
/// UPSTREAM(sign-of-bf16): if only the sign is read, x86 code has 0 for it.
static void readAllBits(arith::BitcastOp op) {
  if (!op.getIn().getType().isBF16() || !op.getType().isInteger())
    return;
  ImplicitLocOpBuilder builder(op.getLoc(), op->getNextNode());
  auto word = arith::ExtUIOp::create(builder, builder.getI32Type(), op);
  auto assembly = LLVM::InlineAsmOp::create(
      builder, word.getType(), ValueRange(word), /*asm_string=*/"",
      /*constraints=*/"=r,0", /*has_side_effects=*/false,
      /*is_align_stack=*/false, LLVM::TailCallKind::None,
      /*asm_dialect=*/nullptr, /*operand_attrs=*/nullptr);
  op.getOut().replaceAllUsesExcept(
      arith::TruncIOp::create(builder, op.getType(), assembly.getRes()), word);
}

/// Once nothing computes with them, the bits of a tf32 are those of an i19,
/// which has a lowering.
static void storeTF32AsIntegers(ModuleOp module) {
  Type i19 = IntegerType::get(module.getContext(), 19);
  AttrTypeReplacer replacer;
  replacer.addReplacement([&](FloatTF32Type) { return i19; });
  replacer.addReplacement([&](FloatAttr number) -> Attribute {
    if (!number.getType().isTF32())
      return number;
    return IntegerAttr::get(i19, number.getValue().bitcastToAPInt());
  });
  replacer.addReplacement([&](DenseFPElementsAttr numbers) -> Attribute {
    return numbers.getElementType().isTF32() ? numbers.bitcast(i19) : numbers;
  });
  replacer.recursivelyReplaceElementsIn(module, /*replaceAttrs=*/true,
                                        /*replaceLocs=*/false,
                                        /*replaceTypes=*/true);
}

/// Inlined, the functions of a long program would take most of the time to
/// compile it, and leave the instruction cache. A short loop still gets them.
static void keepCallsInLongCode(ModuleOp module) {
  SmallVector<func::CallOp> inLongBlocks;
  module.walk([&](Block *block) {
    auto calls = llvm::filter_to_vector(
        block->getOps<func::CallOp>(), [](func::CallOp call) {
          return call.getCallee().starts_with("vmap.");
        });
    if (calls.size() >= cost::kFunctionsOfLongBlock)
      inLongBlocks.append(calls);
  });
  if (inLongBlocks.size() > cost::kMaxInlinedFunctions)
    for (func::CallOp call : inLongBlocks)
      call.setNoInline(true);
}

namespace {
struct ExpandMath : codegen::impl::ExpandMathPassBase<ExpandMath> {
  void runOnOperation() override {
    ModuleOp module = getOperation();
    bool hasKernels = false, hasTF32 = false;
    WalkResult walk = module.walk([&](Operation *op) -> WalkResult {
      hasKernels |= isa<gpu::LaunchOp>(op);
      for (Type type : op->getResultTypes())
        hasTF32 |= getElementTypeOrSelf(type).isTF32();
      auto cast = dyn_cast<arith::TruncFOp>(op);
      if (cast && getElementTypeOrSelf(cast).isF80() &&
          cast.getRoundingmode() > arith::RoundingMode::to_nearest_even)
        return cast.emitOpError("can round to f80 only to the nearest even");
      return WalkResult::advance();
    });
    if (walk.wasInterrupted())
      return signalPassFailure();

    SymbolTable symbols(module);
    bool fuses = hasKernels || Target::of(module).hasFusedMultiplyAdd;
    SmallVector<Expansion (*)(Operation *)> rounds = {getNarrowExpansion,
                                                      getWideExpansion};
    if (!hasKernels && Target::of(module).triple.starts_with("x86"))
      rounds.push_back(getX86Expansion);
    for (auto getExpansion : rounds) {
      SmallVector<Operation *> ops;
      module.walk([&](Operation *op) {
        if (isa_and_present<arith::ArithDialect, math::MathDialect>(
                op->getDialect()) &&
            !isa<TensorType, BaseMemRefType>(op->getResult(0).getType()))
          ops.push_back(op);
      });
      for (Operation *op : ops)
        if (Expansion expansion = getExpansion(op))
          FormulaBuilder(op, symbols, fuses).replaceWith(expansion);
    }
    if (!hasKernels)
      keepCallsInLongCode(module);
    module.walk(readAllBits);
    if (hasTF32)
      storeTF32AsIntegers(module);
  }
};
} // namespace
