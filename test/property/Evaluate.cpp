//===- Evaluate.cpp - What ops without regions give -----------------------===//
//
// Each op is written out from its definition. Nothing here folds or lowers.
//
//===----------------------------------------------------------------------===//

#include "Datum.h"
#include "IR/BatchTypes.h"
#include "VmapDialect/IR/ActivationOps.h"
#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/Math/IR/Math.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"
#include "mlir/IR/TypeUtilities.h"
#include "llvm/ADT/TypeSwitch.h"

using namespace mlir;
using namespace mlir::vmap;
using namespace mlir::vmap::property;

using Operands = ArrayRef<const Datum *>;

[[noreturn]] static void reportUndefined(const Twine &what) {
  llvm::report_fatal_error("the program is undefined: " + what,
                           /*gen_crash_diag=*/false);
}

Datum::Datum(ArrayRef<int64_t> shape)
    : shape(shape), cells(ShapedType::getNumElements(shape), Cell{0}) {}

const Cell &Datum::at(ArrayRef<int64_t> position) const {
  int64_t offset = 0;
  for (auto [index, extent] : llvm::zip_equal(position, shape)) {
    if (index < 0 || index >= extent)
      reportUndefined("an index is out of range");
    offset = offset * extent + index;
  }
  return cells[offset];
}

void property::forEachPosition(ArrayRef<int64_t> shape,
                               function_ref<void(const Position &)> visit) {
  Position position(shape.size(), 0);
  for (int64_t left = ShapedType::getNumElements(shape); left > 0; --left) {
    visit(position);
    for (size_t axis : llvm::reverse(llvm::seq(shape.size()))) {
      if (++position[axis] < shape[axis])
        break;
      position[axis] = 0;
    }
  }
}

Datum property::tabulate(ArrayRef<int64_t> shape,
                         function_ref<Cell(const Position &)> getCell) {
  Datum result(shape);
  Cell *cell = result.cells.begin();
  forEachPosition(
      shape, [&](const Position &position) { *cell++ = getCell(position); });
  return result;
}

unsigned property::getWidth(Type type) {
  type = getElementTypeOrSelf(type);
  return type.isIndex() ? 64 : type.getIntOrFloatBitWidth();
}

static Cell toCell(double real) {
  Cell cell;
  cell.real = real;
  return cell;
}

//===----------------------------------------------------------------------===//
// Elements
//===----------------------------------------------------------------------===//

static bool compare(arith::CmpIPredicate predicate, const APInt &x,
                    const APInt &y) {
  using Predicate = arith::CmpIPredicate;
  switch (predicate) {
  case Predicate::eq:
    return x == y;
  case Predicate::ne:
    return x != y;
  case Predicate::slt:
    return x.slt(y);
  case Predicate::sle:
    return x.sle(y);
  case Predicate::sgt:
    return x.sgt(y);
  case Predicate::sge:
    return x.sge(y);
  case Predicate::ult:
    return x.ult(y);
  case Predicate::ule:
    return x.ule(y);
  case Predicate::ugt:
    return x.ugt(y);
  case Predicate::uge:
    return x.uge(y);
  }
  llvm_unreachable("all predicates are listed");
}

static APInt divide(Operation *op, const APInt &x, const APInt &y) {
  using namespace arith;
  using namespace llvm::APIntOps;
  if (y.isZero() || (isa<DivSIOp, CeilDivSIOp, FloorDivSIOp>(op) &&
                     x.isMinSignedValue() && y.isAllOnes()))
    reportUndefined("a quotient does not exist");
  return TypeSwitch<Operation *, APInt>(op)
      .Case([&](DivSIOp) { return x.sdiv(y); })
      .Case([&](DivUIOp) { return x.udiv(y); })
      .Case([&](RemSIOp) { return x.srem(y); })
      .Case([&](RemUIOp) { return x.urem(y); })
      .Case(
          [&](CeilDivSIOp) { return RoundingSDiv(x, y, APInt::Rounding::UP); })
      .Case(
          [&](CeilDivUIOp) { return RoundingUDiv(x, y, APInt::Rounding::UP); })
      .Case([&](FloorDivSIOp) {
        return RoundingSDiv(x, y, APInt::Rounding::DOWN);
      })
      .DefaultUnreachable("the generator makes no such op");
}

static APInt computeInteger(Operation *op, const APInt &x, const APInt &y) {
  using namespace arith;
  using namespace llvm::APIntOps;
  unsigned width = getWidth(op->getResult(0).getType());
  return TypeSwitch<Operation *, APInt>(op)
      .Case([&](AddIOp) { return x + y; })
      .Case([&](SubIOp) { return x - y; })
      .Case([&](MulIOp) { return x * y; })
      .Case([&](AndIOp) { return x & y; })
      .Case([&](OrIOp) { return x | y; })
      .Case([&](XOrIOp) { return x ^ y; })
      .Case([&](MaxSIOp) { return smax(x, y); })
      .Case([&](MinSIOp) { return smin(x, y); })
      .Case([&](MaxUIOp) { return umax(x, y); })
      .Case([&](MinUIOp) { return umin(x, y); })
      .Case([&](ShLIOp) { return x.shl(y); })
      .Case([&](ShRSIOp) { return x.ashr(y); })
      .Case([&](ShRUIOp) { return x.lshr(y); })
      .Case([&](CmpIOp test) {
        return APInt(1, compare(test.getPredicate(), x, y));
      })
      .Case<ExtSIOp, TruncIOp, IndexCastOp>(
          [&](auto) { return x.sextOrTrunc(width); })
      .Case<ExtUIOp, IndexCastUIOp>([&](auto) { return x.zextOrTrunc(width); })
      .Default([&](Operation *) { return divide(op, x, y); });
}

/// No program has reason to give NaN, so nothing here minds it.
static double computeReal(Operation *op, double x, double y) {
  return TypeSwitch<Operation *, double>(op)
      .Case([&](arith::AddFOp) { return x + y; })
      .Case([&](arith::SubFOp) { return x - y; })
      .Case([&](arith::MulFOp) { return x * y; })
      .Case([&](arith::NegFOp) { return -x; })
      .Case([&](arith::MaximumFOp) { return std::max(x, y); })
      .Case([&](arith::MinimumFOp) { return std::min(x, y); })
      .Case([&](math::LogOp) { return std::log(x); })
      .Case([&](math::SinOp) { return std::sin(x); })
      .Case([&](math::TanhOp) { return std::tanh(x); })
      .Case([&](ReluOp) { return std::max(x, 0.0); })
      .Case([&](GeluOp) {
        double scale = std::sqrt(2 / llvm::numbers::pi);
        return x * (1 + std::tanh(scale * (x + 0.044715 * x * x * x))) / 2;
      })
      .DefaultUnreachable("the generator makes no such op");
}

/// An op with one operand gets it twice.
static Cell computeElement(Operation *op, Cell x, Cell y) {
  Type type = getElementTypeOrSelf(op->getOperand(0));
  if (auto test = dyn_cast<arith::CmpFOp>(op)) {
    assert(test.getPredicate() == arith::CmpFPredicate::OLT);
    return {x.real < y.real ? -1 : 0};
  }
  if (isa<arith::SIToFPOp>(op))
    return toCell(static_cast<double>(x.integer));
  if (isa<FloatType>(type))
    return toCell(computeReal(op, x.real, y.real));
  auto toBits = [&](Cell cell) {
    return APInt(getWidth(type), cell.integer, /*isSigned=*/true);
  };
  return {computeInteger(op, toBits(x), toBits(y)).getSExtValue()};
}

static Datum computeElementwise(Operation *op, Operands operands) {
  Datum result = *operands.front();
  for (auto [x, y] : llvm::zip_equal(result.cells, operands.back()->cells))
    x = computeElement(op, x, y);
  return result;
}

//===----------------------------------------------------------------------===//
// Tensors
//===----------------------------------------------------------------------===//

static Datum readConstant(TypedAttr value) {
  auto read = [](Attribute element) {
    if (auto real = dyn_cast<FloatAttr>(element))
      return toCell(real.getValueAsDouble());
    return Cell{cast<IntegerAttr>(element).getValue().getSExtValue()};
  };
  auto elements = dyn_cast<DenseElementsAttr>(value);
  if (!elements)
    return read(value);
  Datum result(elements.getType().getShape());
  llvm::transform(elements.getValues<Attribute>(), result.cells.begin(), read);
  return result;
}

/// Fills the dynamic entries of `known` from the front of `operands`, and drops
/// those.
static Position takeIntegers(ArrayRef<int64_t> known, Operands &operands) {
  Position integers(known);
  for (int64_t &integer : integers)
    if (ShapedType::isDynamic(integer))
      integer = operands.consume_front()->getInteger();
  return integers;
}

static Position getIntegers(Operands operands) {
  return takeIntegers(Position(operands.size(), ShapedType::kDynamic),
                      operands);
}

namespace {
struct Slice {
  Slice(OffsetSizeAndStrideOpInterface op, Operands operands)
      : offsets(takeIntegers(op.getStaticOffsets(), operands)),
        sizes(takeIntegers(op.getStaticSizes(), operands)),
        strides(takeIntegers(op.getStaticStrides(), operands)) {}

  /// Returns where an element of the slice is in the whole.
  Position locate(Position position) const {
    for (auto [index, offset, stride] : llvm::zip(position, offsets, strides))
      index = offset + index * stride;
    return position;
  }

  Position offsets, sizes, strides;
};
} // namespace

static Datum concatenate(int64_t axis, const Datum &first,
                         const Datum &second) {
  Position shape = first.shape;
  shape[axis] += second.shape[axis];
  return tabulate(shape, [&](Position position) {
    if (position[axis] < first.shape[axis])
      return first.at(position);
    position[axis] -= first.shape[axis];
    return second.at(position);
  });
}

static Datum computeSoftmax(SoftmaxOp op, const Datum &input) {
  // With a batch axis of its own, the op speaks of one example.
  std::optional<BatchMarks> marks = BatchMarks::get(op);
  int64_t rank = input.shape.size(), exampleRank = rank - marks.has_value();
  int64_t axis = (op.getAxis() + exampleRank) % exampleRank;
  if (marks && axis >= (*marks->inAxes.getAxis(0) + rank) % rank)
    ++axis;
  return tabulate(input.shape, [&](Position position) {
    double own = input.at(position).real, sum = 0;
    for (position[axis] = 0; position[axis] < input.shape[axis];
         ++position[axis])
      sum += std::exp(input.at(position).real - own);
    return toCell(1 / sum);
  });
}

Datum property::evaluate(Operation *op, Operands operands) {
  auto getShape = [&] { return getExampleShape(op->getResult(0).getType()); };
  return TypeSwitch<Operation *, Datum>(op)
      .Case([](arith::ConstantOp constant) {
        return readConstant(constant.getValue());
      })
      .Case([&](arith::SelectOp) {
        const Datum &flags = *operands[0];
        return tabulate(operands[1]->shape, [&](const Position &position) {
          Cell flag = flags.shape.empty() ? flags.at({}) : flags.at(position);
          return operands[flag.integer ? 1 : 2]->at(position);
        });
      })
      .Case([&](tensor::EmptyOp) {
        return Datum(takeIntegers(getShape(), operands));
      })
      .Case([&](tensor::DimOp) {
        return Cell{operands[0]->shape[operands[1]->getInteger()]};
      })
      .Case([&](tensor::ExtractOp) {
        return operands[0]->at(getIntegers(operands.drop_front()));
      })
      .Case([&](tensor::InsertOp) {
        Datum result = *operands[1];
        result.at(getIntegers(operands.drop_front(2))) = operands[0]->at({});
        return result;
      })
      .Case([&](tensor::FromElementsOp) {
        return tabulate(getShape(), [&](const Position &) {
          return operands.consume_front()->at({});
        });
      })
      .Case([&](tensor::SplatOp) {
        return tabulate(getShape(),
                        [&](const Position &) { return operands[0]->at({}); });
      })
      .Case([&](tensor::ExtractSliceOp extract) {
        Slice slice(extract, operands.drop_front());
        return tabulate(slice.sizes, [&](const Position &position) {
          return operands[0]->at(slice.locate(position));
        });
      })
      .Case<tensor::InsertSliceOp, tensor::ParallelInsertSliceOp>(
          [&](auto insert) {
            Slice slice(insert, operands.drop_front(2));
            Datum result = *operands[1];
            forEachPosition(slice.sizes, [&](const Position &position) {
              result.at(slice.locate(position)) = operands[0]->at(position);
            });
            return result;
          })
      .Case([&](tensor::ConcatOp concat) {
        return concatenate(concat.getDim(), *operands[0], *operands[1]);
      })
      .Case<tensor::ExpandShapeOp, tensor::CollapseShapeOp>([&](auto) {
        Datum result(getShape());
        result.cells = operands[0]->cells;
        return result;
      })
      .Case([&](SoftmaxOp softmax) {
        return computeSoftmax(softmax, *operands[0]);
      })
      .Default([&](Operation *) { return computeElementwise(op, operands); });
}
